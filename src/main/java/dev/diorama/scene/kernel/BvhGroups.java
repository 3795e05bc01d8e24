package dev.diorama.scene.kernel;

import static dev.diorama.scene.kernel.NodeTable.NONE;

import dev.diorama.geometry.array.Prefetch;
import dev.diorama.geometry.intersect.Planes;
import dev.diorama.geometry.math.Boxes;
import dev.diorama.geometry.math.Slabs;
import dev.diorama.scene.slot.Renumbering;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/**
 * The flat arrays of the child BVHs. A group has up to eight members and a box around them. At height 0 the members
 * are nodes; above that they are groups, one level lower.
 */
public final class BvhGroups {
    public static final int WIDTH = 8;

    private static final int STRIDE = WIDTH + 3;
    private static final int COUNT = WIDTH;
    private static final int PARENT = WIDTH + 1;
    private static final int HEIGHT = WIDTH + 2;
    /** Turning a whole parent can stretch a box by √3, which must not look like members drifting apart. */
    private static final double ALLOWED_GROWTH = 2;

    private final NodeTable nodes;
    private final IntArrayList freeGroups = new IntArrayList();
    private int[] links = new int[0];
    private double[] girthLimits = new double[0];
    private int used;

    public double[] boxes = new double[0];

    public BvhGroups(NodeTable nodes) {
        this.nodes = nodes;
    }

    public int count(int group) {
        return links[group * STRIDE + COUNT];
    }

    public int member(int group, int index) {
        return links[group * STRIDE + index];
    }

    public int parent(int group) {
        return links[group * STRIDE + PARENT];
    }

    public int height(int group) {
        return links[group * STRIDE + HEIGHT];
    }

    /** The array that holds the boxes of this group's members. */
    public double[] memberBoxes(int group) {
        return height(group) == 0 ? nodes.boxes : boxes;
    }

    void add(int group, int member) {
        links[group * STRIDE + links[group * STRIDE + COUNT]++] = member;
        setHolder(group, member, group);
    }

    void remove(int group, int member) {
        int index = 0;
        while (member(group, index) != member) {
            index++;
        }
        links[group * STRIDE + index] = member(group, --links[group * STRIDE + COUNT]);
        setHolder(group, member, NONE);
    }

    private void setHolder(int group, int member, int holder) {
        if (height(group) == 0) {
            nodes.setGroup(member, holder);
        } else {
            links[member * STRIDE + PARENT] = holder;
        }
    }

    /** The first member of a group of nodes, if they are all plain leaves in a row of slots; else {@link NodeTable#NONE}. */
    public int leafRun(int group) {
        int first = member(group, 0);
        int count = count(group);
        int gaps = 0;
        for (int i = 1; i < WIDTH; i++) {
            gaps |= (member(group, i) - first - i) & (i - count) >> (Integer.SIZE - 1);
        }
        return gaps == 0 && count > 0 && nodes.plainLeaves.hasAll(first, count) ? first : NONE;
    }

    /** Follows a renumbering of the nodes in a group and all below it. */
    void renumber(int group, Renumbering slots) {
        for (int i = 0; i < count(group); i++) {
            if (height(group) == 0) {
                links[group * STRIDE + i] = slots.of(member(group, i));
            } else {
                renumber(member(group, i), slots);
            }
        }
    }

    void prefetch(int[] groups, int count) {
        Prefetch.rows(links, STRIDE, STRIDE, groups, 0, count);
        Prefetch.rows(boxes, Boxes.STRIDE, groups, 0, count);
        Prefetch.rows(girthLimits, 1, groups, 0, count);
    }

    public void prefetchMemberBoxes(int group) {
        int from = group * STRIDE;
        if (Prefetch.areScattered(links, from, from + count(group))) {
            Prefetch.rows(memberBoxes(group), Boxes.STRIDE, links, from, from + count(group));
        }
    }

    /** Prefetches what a test of these groups' members reads. */
    public void prefetchMembers(int[] groups, int from, int to) {
        Prefetch.rows(links, STRIDE, STRIDE, groups, from, to);
        for (int i = from; i < to; i++) {
            int first = groups[i] * STRIDE;
            Prefetch.ends(memberBoxes(groups[i]), Boxes.STRIDE, links, first, first + count(groups[i]));
        }
    }

    /** {@link Planes#classifyAll} for a group's members. */
    public void classify(int group, Planes planes, int mask, int[] crossed) {
        planes.classifyAll(memberBoxes(group), links, group * STRIDE, count(group), mask, crossed);
    }

    /** {@link Slabs#sift} for a group's members. */
    public int sift(int group, Slabs slabs, int[] dest) {
        return slabs.sift(memberBoxes(group), links, group * STRIDE, count(group), dest);
    }

    void refit(int group) {
        double[] from = memberBoxes(group);
        double minX = Double.POSITIVE_INFINITY;
        double minY = minX;
        double minZ = minX;
        double maxX = Double.NEGATIVE_INFINITY;
        double maxY = maxX;
        double maxZ = maxX;
        // Were this a counted loop, the JIT compiler would branch for each min and max, and take six times as long.
        for (int i = group * STRIDE, left = 1 << count(group); left != 1; left >>= 1) {
            int at = links[i++] * Boxes.STRIDE;
            maxZ = Math.max(maxZ, from[at + 5]);
            minX = Math.min(minX, from[at]);
            minY = Math.min(minY, from[at + 1]);
            minZ = Math.min(minZ, from[at + 2]);
            maxX = Math.max(maxX, from[at + 3]);
            maxY = Math.max(maxY, from[at + 4]);
        }
        int at = group * Boxes.STRIDE;
        boxes[at] = minX;
        boxes[at + 1] = minY;
        boxes[at + 2] = minZ;
        boxes[at + 3] = maxX;
        boxes[at + 4] = maxY;
        boxes[at + 5] = maxZ;
    }

    /** Refits a group whose members were just chosen, and takes its size now as the one to hold it to. */
    void settle(int group) {
        refit(group);
        girthLimits[group] = ALLOWED_GROWTH * Boxes.girth(boxes, group * Boxes.STRIDE);
    }

    /** Whether the members have moved so far apart that they no longer belong together. */
    boolean isStretched(int group) {
        return Boxes.girth(boxes, group * Boxes.STRIDE) > girthLimits[group];
    }

    int allocate(int height) {
        if (freeGroups.isEmpty() && used == girthLimits.length) {
            int capacity = used + Math.max(8, used / 4);
            links = Arrays.copyOf(links, capacity * STRIDE);
            boxes = Arrays.copyOf(boxes, capacity * Boxes.STRIDE);
            girthLimits = Arrays.copyOf(girthLimits, capacity);
        }
        int group = freeGroups.isEmpty() ? used++ : freeGroups.popInt();
        links[group * STRIDE + COUNT] = 0;
        links[group * STRIDE + PARENT] = NONE;
        links[group * STRIDE + HEIGHT] = height;
        Boxes.clear(boxes, group * Boxes.STRIDE);
        return group;
    }

    /** Frees a group with all below it, last first, so that a rebuild gets them back in their order in memory. */
    void free(int group) {
        for (int i = count(group) - 1; i >= 0; i--) {
            if (height(group) == 0) {
                nodes.setGroup(member(group, i), NONE);
            } else {
                free(member(group, i));
            }
        }
        freeGroups.add(group);
    }
}
