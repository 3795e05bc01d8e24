/** The rays of sensors: through a lens with distortion, and of a lidar's sweep. */
@NullMarked
package dev.diorama.geometry.optics;

import org.jspecify.annotations.NullMarked;
