/** Meshes on the wire. */
@NullMarked
package dev.diorama.web.wire.mesh;

import org.jspecify.annotations.NullMarked;
