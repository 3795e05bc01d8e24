package dev.diorama.service;

import dev.diorama.edit.Edit;

/** The answer to a committed write. */
public record Receipt(long revision, boolean createdScene, Edit.Outcome outcome) {}
