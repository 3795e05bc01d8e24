package dev.diorama.scene;

import org.jspecify.annotations.Nullable;

/** Hides all children but the one with this id; with null, all. */
public record Switch(@Nullable String active) {}
