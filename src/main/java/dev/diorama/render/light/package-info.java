/** What the shaders need to know of lamps and shadow maps. It makes no GL call. */
@NullMarked
package dev.diorama.render.light;

import org.jspecify.annotations.NullMarked;
