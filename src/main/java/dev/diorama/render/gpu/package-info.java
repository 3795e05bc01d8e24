/** What lives on the device, and the draw calls. */
@NullMarked
package dev.diorama.render.gpu;

import org.jspecify.annotations.NullMarked;
