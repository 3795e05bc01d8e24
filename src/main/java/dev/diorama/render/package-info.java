/** Draw lists to PNGs through EGL. */
@NullMarked
package dev.diorama.render;

import org.jspecify.annotations.NullMarked;
