/** The stored pages: meshes and images that are loaded when they are needed, and who uses them. */
@NullMarked
package dev.diorama.store.page;

import org.jspecify.annotations.NullMarked;
