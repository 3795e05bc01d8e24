/** COLLADA, 3DS, DXF and the first edition of FBX, which Assimp reads in a child process and hands over as GLB. */
@NullMarked
package dev.diorama.model.assimp;

import org.jspecify.annotations.NullMarked;
