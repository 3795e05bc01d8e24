/** The application. Every Java class of Diorama is internal; the interface is HTTP. */
@NullMarked
package dev.diorama;

import org.jspecify.annotations.NullMarked;
