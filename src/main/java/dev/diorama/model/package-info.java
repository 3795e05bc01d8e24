/** Uploaded files, read into meshes, materials and a node tree. */
@NullMarked
package dev.diorama.model;

import org.jspecify.annotations.NullMarked;
