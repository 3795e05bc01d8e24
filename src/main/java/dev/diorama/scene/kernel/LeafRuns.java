package dev.diorama.scene.kernel;

import static dev.diorama.scene.kernel.NodeTable.LEAF_RUN;
import static dev.diorama.scene.kernel.NodeTable.NONE;

/**
 * Notes in a parent's flags that its few children are all plain leaves, in the slots that follow its own, as they are
 * when they were posted with it. Culling then lists them without reading their links.
 */
public final class LeafRuns {
    private static final int SHIFT = Integer.numberOfTrailingZeros(LEAF_RUN);
    public static final int LONGEST = 31;

    private LeafRuns() {}

    /** How many children there are, or 0 if they are no such run. */
    public static int length(int flags) {
        return flags >> SHIFT & LONGEST;
    }

    /** The children's appearances must be up to date. */
    static void note(NodeTable nodes, int parent) {
        nodes.clear(parent, LEAF_RUN);
        int count = 0;
        for (int child = nodes.firstChild(parent); child != NONE; child = nodes.nextSibling(child)) {
            if (child != parent + ++count || count > LONGEST || !nodes.plainLeaves.has(child)) {
                return;
            }
        }
        nodes.set(parent, count << SHIFT);
    }
}
