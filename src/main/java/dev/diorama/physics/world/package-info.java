/** Bodies and obstacles in Bullet, and the steps that move them. */
@NullMarked
package dev.diorama.physics.world;

import org.jspecify.annotations.NullMarked;
