/** The values that an FBX's curves and layers give its properties over time. */
@NullMarked
package dev.diorama.model.fbx.motion;

import org.jspecify.annotations.NullMarked;
