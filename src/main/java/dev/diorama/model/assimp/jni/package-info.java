/** The native Assimp library, which glTF needs too, for Draco. */
@NullMarked
package dev.diorama.model.assimp.jni;

import org.jspecify.annotations.NullMarked;
