package dev.diorama.scene;

import static dev.diorama.scene.NodeTable.LEAF_RUN;
import static dev.diorama.scene.NodeTable.NONE;

/**
 * Notes in a parent's flags that its few children are all plain leaves, in the slots that follow its own, as they are
 * when they were posted with it. Culling then lists them without reading their links.
 */
final class LeafRuns {
    private static final int SHIFT = Integer.numberOfTrailingZeros(LEAF_RUN);
    private static final int LONGEST = 31;
    private static final int ONE_LOOK = (LONGEST + 1) << SHIFT;

    private LeafRuns() {}

    /** How many children there are, or 0 if they are no such run. */
    static int length(int flags) {
        return flags >> SHIFT & LONGEST;
    }

    static boolean haveOneLook(int flags) {
        return (flags & ONE_LOOK) != 0;
    }

    /** The children's looks must be up to date. */
    static void note(NodeTable nodes, int parent) {
        nodes.clear(parent, LEAF_RUN);
        int count = 0;
        int oneLook = ONE_LOOK;
        for (int child = nodes.firstChild(parent); child != NONE; child = nodes.nextSibling(child)) {
            if (child != parent + ++count
                    || count > LONGEST
                    || nodes.firstChild(child) != NONE
                    || (nodes.flags(child) & NodeTable.NOT_PLAIN) != NodeTable.GEOMETRY) {
                return;
            }
            oneLook = nodes.look(child) == nodes.look(parent + 1) ? oneLook : 0;
        }
        nodes.set(parent, count << SHIFT | oneLook);
    }
}
