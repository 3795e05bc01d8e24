/** URDF, the robot description of ROS. */
@NullMarked
package dev.diorama.model.urdf;

import org.jspecify.annotations.NullMarked;
