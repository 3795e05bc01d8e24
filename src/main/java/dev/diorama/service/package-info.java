/** The open scenes with their writers, and the assets. */
@NullMarked
package dev.diorama.service;

import org.jspecify.annotations.NullMarked;
