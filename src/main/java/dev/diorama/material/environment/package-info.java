/** Image-based lighting. */
@NullMarked
package dev.diorama.material.environment;

import org.jspecify.annotations.NullMarked;
