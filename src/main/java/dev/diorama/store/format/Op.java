package dev.diorama.store.format;

/** The steps that a record is made of. A number keeps its meaning for good. */
final class Op {
    static final int CREATE = 1;
    static final int REMOVE = 2;
    static final int REPARENT = 3;
    static final int POSE = 4;
    static final int COMPONENTS = 5;
    static final int MESH = 6;
    static final int REMOVE_MESH = 7;
    static final int DISPLAY = 8;
    static final int CLOCK = 9;
    /** How many nodes follow, so that room is made once. */
    static final int RESERVE = 10;

    /** What differs from the mesh that is there. */
    static final int MESH_CHANGE = 11;

    private Op() {}
}
