/** Immutable meshes, with their BVHs and simplified levels. */
@NullMarked
package dev.diorama.geometry.mesh;

import org.jspecify.annotations.NullMarked;
