/** Vectors, poses, matrices, AABBs and rays. */
@NullMarked
package dev.diorama.geometry.math;

import org.jspecify.annotations.NullMarked;
