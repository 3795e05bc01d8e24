package dev.diorama.view.occlusion;

import static java.util.Objects.requireNonNull;

import dev.diorama.geometry.intersect.Planes;
import dev.diorama.geometry.math.Boxes;
import dev.diorama.geometry.math.Matrices;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.SpatialIndex;
import dev.diorama.scene.component.Cell;
import dev.diorama.scene.component.Portal;
import dev.diorama.view.camera.ViewCamera;
import dev.diorama.view.list.DrawItems;
import dev.diorama.view.list.Search;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntIterator;
import it.unimi.dsi.fastutil.ints.IntLinkedOpenHashSet;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import org.joml.Matrix4d;
import org.jspecify.annotations.Nullable;

/**
 * Drops what belongs to cells and cannot be seen from the cell that the eye is in.
 *
 * <p>Each cell that sight reaches gets an opening: a rectangle of the picture, and the depth at which it starts. A portal
 * passes on the part of an opening that it covers. Openings only grow, and by the sides of portals, so loops end.
 */
public final class Portals {
    /** In pixels, for the GPU's rounding of a door frame. */
    private static final double EDGE_SLACK = 0.5;

    private record Opening(double left, double right, double bottom, double top, double depth) {
        Opening union(Opening other) {
            return new Opening(
                    Math.min(left, other.left),
                    Math.max(right, other.right),
                    Math.min(bottom, other.bottom),
                    Math.max(top, other.top),
                    Math.min(depth, other.depth));
        }
    }

    /** Stands for all that is no cell. */
    private static final int OUTSIDE = SceneGraph.NONE;

    private final SceneGraph graph;
    private final SpatialIndex index;
    private final ViewCamera camera;
    private final Screen screen;
    private final Int2ObjectMap<Optional<CellBox>> boxes = new Int2ObjectOpenHashMap<>();
    private final Int2ObjectMap<Opening> openings = new Int2ObjectOpenHashMap<>();
    private final IntLinkedOpenHashSet grown = new IntLinkedOpenHashSet();

    private Portals(SceneGraph graph, SpatialIndex index, ViewCamera camera) {
        this.graph = graph;
        this.index = index;
        this.camera = camera;
        screen = new Screen(camera, camera.width(), camera.height());
    }

    public static void apply(SceneGraph graph, SpatialIndex index, ViewCamera camera, DrawItems items, Search search) {
        Portals portals = new Portals(graph, index, camera);
        if (portals.startAtEye()) {
            portals.spread();
            portals.keepReached(items, search);
        }
    }

    /** The near plane cuts walls open, so sight starts in every cell up to it. False if it starts outside. */
    private boolean startAtEye() {
        List<double[]> corners = nearCorners();
        double[] hull = Boxes.newEmpty();
        corners.forEach(corner -> Boxes.include(hull, 0, corner, 0));
        double[] rough = new double[Boxes.STRIDE];
        double[] world = new double[Matrices.STRIDE];
        Planes sides = new Planes();
        for (IntIterator cells = index.nodesWith(Cell.TYPE).iterator(); cells.hasNext(); ) {
            int cell = cells.nextInt();
            CellBox.roughly(index, cell, world, rough);
            CellBox box = Boxes.squaredGap(rough, 0, hull, 0) == 0 ? box(cell) : null;
            if (box == null) {
                continue;
            }
            sides.clear();
            box.addSides(sides);
            if (sides.classify(hull, 0, sides.allMask()) != Planes.OUTSIDE) {
                reach(cell, new Opening(0, screen.width, 0, screen.height, Double.NEGATIVE_INFINITY));
                corners.removeIf(corner -> sides.classify(corner, 0, sides.allMask()) != Planes.OUTSIDE);
            }
        }
        // A wide orthographic view may have its corners in rooms and its middle in a courtyard.
        return corners.isEmpty() && (!camera.isOrthographic() || openings.size() == 1);
    }

    /** Where the corners of the picture lie at the eye and at the near plane, each as a box. */
    private List<double[]> nearCorners() {

        List<double[]> corners = new ArrayList<>();
        for (int corner = 0; corner < 8; corner++) {
            Vec3 point = Vec3.of(camera.corner(corner % 4, corner < 4 ? 0 : screen.near));
            corners.add(Boxes.of(point, point));
        }
        return corners;
    }

    private void spread() {
        while (!grown.isEmpty()) {
            int cell = grown.removeFirstInt();
            String id = index.id(cell);
            for (IntIterator nodes = index.nodesWith(Portal.TYPE, id).iterator(); nodes.hasNext(); ) {
                int node = nodes.nextInt();
                Portal portal = requireNonNull(index.components(node).get(Portal.TYPE));
                Opening passed = portal.open() ? through(node, portal, openings.get(cell)) : null;
                if (passed != null) {
                    String beyond = portal.beyond(id);
                    int next = beyond == null ? SceneGraph.NONE : graph.find(beyond);
                    reach(next == SceneGraph.NONE || box(next) == null ? OUTSIDE : next, passed);
                }
            }
        }
    }

    private void reach(int cell, Opening opening) {
        Opening before = openings.get(cell);
        Opening after = before == null ? opening : before.union(opening);
        openings.put(cell, after);
        // All that is seen of the outside is kept, rooms too, so no portal need be followed from there.
        if (cell != OUTSIDE && !after.equals(before)) {
            grown.add(cell);
        }
    }

    /** The part of an opening that a portal covers, or null. */
    private @Nullable Opening through(int node, Portal portal, Opening opening) {
        double[] packed = new double[Matrices.STRIDE];
        index.world(node, packed, 0);
        screen.through(packed, packed);
        screen.measure(portal.points(), Matrices.load(packed, 0, new Matrix4d()));
        screen.widen(EDGE_SLACK);
        Opening passed = new Opening(
                Math.max(opening.left, screen.left),
                Math.min(opening.right, screen.right),
                Math.max(opening.bottom, screen.bottom),
                Math.min(opening.top, screen.top),
                Math.max(opening.depth, screen.nearest));
        return passed.left <= passed.right && passed.bottom <= passed.top && screen.farthest >= opening.depth
                ? passed
                : null;
    }

    /** What is seen lies in a reached cell, though it may belong to another, as a shared wall does. */
    private void keepReached(DrawItems items, Search search) {
        BitSet seen = new BitSet();
        for (Int2ObjectMap.Entry<Opening> reached : openings.int2ObjectEntrySet()) {
            DrawItems found = search.within(planes -> narrow(planes, reached.getIntKey(), reached.getValue()));
            for (int item = 0; item < found.size(); item++) {
                seen.set(found.slot(item));
            }
        }
        BitSet kept = new BitSet();
        for (int item = 0; item < items.size(); item++) {
            int node = items.slot(item);
            if (seen.get(node) || !index.isWithinCell(node) || reachesIntoAnOpening(items, item)) {
                kept.set(item);
            }
        }
        items.retain(kept);
    }

    /** Points and lines are wider than their boxes, and so show round the edge of a door. */
    private boolean reachesIntoAnOpening(DrawItems items, int item) {
        double stroke = items.part(index, item).stroke();
        if (stroke == 0) {
            return false;
        }
        screen.measure(index, items, item);
        screen.allowForStroke(stroke);
        for (Opening opening : openings.values()) {
            boolean isPortal = opening.depth > Double.NEGATIVE_INFINITY;
            if (isPortal
                    && screen.farthest >= opening.depth
                    && screen.left <= opening.right
                    && screen.right >= opening.left
                    && screen.bottom <= opening.top
                    && screen.top >= opening.bottom) {
                return true;
            }
        }
        return false;
    }

    private void narrow(Planes planes, int cell, Opening opening) {
        screen.addSide(planes, 0, 1, opening.left);
        screen.addSide(planes, 0, -1, opening.right);
        screen.addSide(planes, 1, 1, opening.bottom);
        screen.addSide(planes, 1, -1, opening.top);
        if (cell != OUTSIDE) {
            requireNonNull(box(cell)).addSides(planes);
        } else {
            // A little short of the portal, for a door that stands in it.
            screen.addBeyond(planes, opening.depth - 1e-3 * Math.abs(opening.depth));
        }
    }

    private @Nullable CellBox box(int node) {
        return boxes.computeIfAbsent(node, (int cell) -> Optional.ofNullable(CellBox.of(index, cell)))
                .orElse(null);
    }
}
