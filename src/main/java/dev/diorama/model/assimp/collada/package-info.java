/** The parts of COLLADA that Assimp loses, read from the XML in the child process. */
@NullMarked
package dev.diorama.model.assimp.collada;

import org.jspecify.annotations.NullMarked;
