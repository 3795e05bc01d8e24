/** Culling by portals and by occluders. */
@NullMarked
package dev.diorama.view.occlusion;

import org.jspecify.annotations.NullMarked;
