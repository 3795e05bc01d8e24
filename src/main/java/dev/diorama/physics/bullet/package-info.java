/** Bullet's native library, and the little that adapts its classes. Nothing here checks its input. */
@NullMarked
package dev.diorama.physics.bullet;

import org.jspecify.annotations.NullMarked;
