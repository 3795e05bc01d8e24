/** The bytes and JSON of a glTF file: chunks, buffers, accessors and their compression. */
@NullMarked
package dev.diorama.model.gltf.data;

import org.jspecify.annotations.NullMarked;
