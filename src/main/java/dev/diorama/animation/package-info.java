/** Motion as pure functions of time: curves, controllers, and the clips and skins of model files. */
@NullMarked
package dev.diorama.animation;

import org.jspecify.annotations.NullMarked;
