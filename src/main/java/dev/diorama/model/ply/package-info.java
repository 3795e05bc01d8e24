/** PLY meshes and point clouds, as text and binary. */
@NullMarked
package dev.diorama.model.ply;

import org.jspecify.annotations.NullMarked;
