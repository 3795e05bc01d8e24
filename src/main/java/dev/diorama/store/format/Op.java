package dev.diorama.store.format;

/** The steps that a record is made of. A number keeps its meaning for good. */
final class Op {
    static final int CREATE = 1;
    static final int REMOVE = 2;
    static final int REPARENT = 3;
    static final int POSE = 4;
    static final int COMPONENTS = 5;
    /** Format 1: its numbers are not packed. */
    static final int PLAIN_MESH = 6;

    static final int REMOVE_MESH = 7;
    static final int DISPLAY = 8;
    static final int CLOCK = 9;
    /** How many nodes follow, so that room is made once. */
    static final int RESERVE = 10;

    /** Format 1: one run of each array, not packed. */
    static final int PLAIN_MESH_CHANGE = 11;

    static final int MESH = 12;
    /** What differs from the mesh that is there. */
    static final int MESH_CHANGE = 13;
    /** In a checkpoint: the revision that made the steps which follow. */
    static final int AS_OF = 14;

    /** Poses of many nodes, column by column. Their ids are spelt out, or are in a record of their own. */
    static final int POSE_COLUMNS = 15;

    /** A clock with the span that its seek bar shows. */
    static final int CLOCK_WITH_SPAN = 16;

    /** Settings with those of physics. */
    static final int DISPLAY_WITH_PHYSICS = 20;
    /** A mesh whose arrays are in a page. */
    static final int PAGED_MESH = 27;

    static final int CONTROL = 36;
    static final int REMOVE_CONTROL = 37;
    static final int CONTROL_VALUE = 38;
    /** In a snapshot: a control, with the revisions that last wrote it and set its value. */
    static final int CONTROL_ROW = 39;

    private Op() {}
}
