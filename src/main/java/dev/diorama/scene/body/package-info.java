/** What makes a node a rigid body. */
@NullMarked
package dev.diorama.scene.body;

import org.jspecify.annotations.NullMarked;
