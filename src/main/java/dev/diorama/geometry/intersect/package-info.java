/** Tests of meshes and bounding volumes against rays, planes and one another. */
@NullMarked
package dev.diorama.geometry.intersect;

import org.jspecify.annotations.NullMarked;
