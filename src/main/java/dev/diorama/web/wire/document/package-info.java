/** A scene as one document. */
@NullMarked
package dev.diorama.web.wire.document;

import org.jspecify.annotations.NullMarked;
