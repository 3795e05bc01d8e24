package dev.diorama.view.list;

/**
 * The work that culling did for one view.
 *
 * @param visited nodes looked at
 * @param planeTests tests of a box against a plane
 * @param drawn items in the list
 * @param simplified items in the list that have a simpler mesh than their own
 * @param triangles of all items in the list
 * @param points likewise
 */
public record CullStats(
        int visited,
        int planeTests,
        int drawn,
        Removed removed,
        int simplified,
        long triangles,
        long points,
        Tiles tiles) {
    public static final CullStats NONE = new CullStats(0, 0, 0, new Removed(0, 0, 0, 0, 0), 0, 0, 0, Tiles.COMPLETE);

    /**
     * How the tiles in the list fall short of those that the view asks for.
     *
     * @param truncated a budget has left them coarser
     * @param refining a stream's next frame will have finer ones
     */
    public record Tiles(boolean truncated, boolean refining) {
        public static final Tiles COMPLETE = new Tiles(false, false);
    }

    /** How many items each stage took out, in the order of the stages. */
    public record Removed(int frustum, int portals, int size, int occlusion, int budget) {}

    /** Whether {@code maxItems} cut the list. */
    public boolean truncated() {
        return removed.budget() > 0;
    }
}
