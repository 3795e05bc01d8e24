package dev.diorama.model;

import org.jspecify.annotations.Nullable;

/** The files that came with a model. They are all that a model can name: nothing is ever read from a disk or a network. */
public interface SideFiles {
    SideFiles NONE = reference -> null;

    /** The content of the file that a model means by a path, or null if the upload has none. */
    byte @Nullable [] find(String reference);
}
