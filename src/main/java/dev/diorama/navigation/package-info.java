/** Paths and walkable surfaces, from tiles that are built when first needed and named by what is in them. */
@NullMarked
package dev.diorama.navigation;

import org.jspecify.annotations.NullMarked;
