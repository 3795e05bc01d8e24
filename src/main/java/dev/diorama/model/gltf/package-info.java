/** glTF 2.0, as JSON and as GLB. */
@NullMarked
package dev.diorama.model.gltf;

import org.jspecify.annotations.NullMarked;
