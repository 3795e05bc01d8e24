/** What a node or a scene has beside its place in the hierarchy. */
@NullMarked
package dev.diorama.scene.component;

import org.jspecify.annotations.NullMarked;
