/** Uploaded files and their thumbnails. */
@NullMarked
package dev.diorama.service.asset;

import org.jspecify.annotations.NullMarked;
