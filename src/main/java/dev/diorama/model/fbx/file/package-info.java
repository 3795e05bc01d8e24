/** The syntax of FBX, binary and text, and the graph of objects that it describes. */
@NullMarked
package dev.diorama.model.fbx.file;

import org.jspecify.annotations.NullMarked;
