/** The routes. */
@NullMarked
package dev.diorama.web.rest;

import org.jspecify.annotations.NullMarked;
