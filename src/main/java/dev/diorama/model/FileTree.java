package dev.diorama.model;

import java.util.Set;

/** All the files that came with a model, by their paths from one top folder. */
public interface FileTree {
    /** Where a model lies among them. */
    record Place(FileTree tree, String path) {}

    /** In order, with forward slashes. */
    Set<String> paths();

    /** The content of one of the {@link #paths}. */
    byte[] read(String path);

    /** The files as seen from the one at {@code path}. */
    SideFiles beside(String path);
}
