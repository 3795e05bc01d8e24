/** The routes that only tiled models need. */
@NullMarked
package dev.diorama.web.rest.tiles;

import org.jspecify.annotations.NullMarked;
