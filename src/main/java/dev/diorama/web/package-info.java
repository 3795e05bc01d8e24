/** The HTTP server: pages, errors and access. */
@NullMarked
package dev.diorama.web;

import org.jspecify.annotations.NullMarked;
