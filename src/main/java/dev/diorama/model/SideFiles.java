package dev.diorama.model;

import org.jspecify.annotations.Nullable;

/** The files that came with a model. They are all that a model can name: nothing is ever read from a disk or a network. */
public interface SideFiles {
    SideFiles NONE = reference -> null;

    /** The content of the file that a model means by a path, or null if the upload has none. */
    byte @Nullable [] find(String reference);

    /** For a model that does not state its encoding. */
    default byte @Nullable [] find(Name reference) {
        return find(reference.text());
    }

    /** A reference to an image with the same stem as a missing one, if there is one. */
    default @Nullable Name otherImage(Name reference) {
        return null;
    }

    /** A reference to the upload's MTL, if it has just one. */
    default @Nullable Name onlyMtl() {
        return null;
    }

    /** For a model that looks for its files in a way of its own. Null if it came alone. */
    default FileTree.@Nullable Place place() {
        return null;
    }
}
