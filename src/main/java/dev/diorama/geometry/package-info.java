/** Poses, boxes, meshes and shapes. */
@NullMarked
package dev.diorama.geometry;

import org.jspecify.annotations.NullMarked;
