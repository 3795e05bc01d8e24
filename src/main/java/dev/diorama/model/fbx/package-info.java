/** FBX 7. Its scene is worked out here and handed to the glTF reader as GLB. */
@NullMarked
package dev.diorama.model.fbx;

import org.jspecify.annotations.NullMarked;
