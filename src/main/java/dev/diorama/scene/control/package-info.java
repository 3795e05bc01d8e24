/** The sliders, buttons and readouts that a program puts in the page. */
@NullMarked
package dev.diorama.scene.control;

import org.jspecify.annotations.NullMarked;
