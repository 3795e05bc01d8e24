/** A lidar's sweep. */
@NullMarked
package dev.diorama.query.scan;

import org.jspecify.annotations.NullMarked;
