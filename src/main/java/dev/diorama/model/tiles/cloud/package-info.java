/** Cuts a point cloud of any size into an octree, and reads its tiles back. */
@NullMarked
package dev.diorama.model.tiles.cloud;

import org.jspecify.annotations.NullMarked;
