/** The codecs of the components that make a node a body: its role, and its place in a robot. */
@NullMarked
package dev.diorama.codec.component.body;

import org.jspecify.annotations.NullMarked;
