/** The meshes and images that a scene draws. */
@NullMarked
package dev.diorama.scene.content;

import org.jspecify.annotations.NullMarked;
