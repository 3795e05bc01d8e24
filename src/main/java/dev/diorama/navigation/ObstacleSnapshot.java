package dev.diorama.navigation;

import dev.diorama.geometry.math.Aabb;
import dev.diorama.geometry.math.Boxes;
import dev.diorama.geometry.math.UpAxis;
import dev.diorama.guard.Memory;
import dev.diorama.guard.Refusal;
import dev.diorama.query.Obstacle;
import dev.diorama.query.QueryLimits;
import dev.diorama.query.Scope;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.Selection;
import dev.diorama.scene.component.Role;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The obstacles in a part of a scene at one revision and time. Making it is all that navigation does under the scene's lock. */
final class ObstacleSnapshot {
    /** With its places in the lists of tiles. */
    private static final int BYTES_PER_OBSTACLE = 640;

    private static final int BYTES_PER_PART = 256;

    /** A node that some trip leaves out, and the next such node above it. */
    private record Named(String id, @Nullable Named above) {}

    /** {@code ordinal} puts obstacles in the same order however the scene's trees have been arranged. */
    record Entry(Obstacle obstacle, long ordinal, Named named) {
        boolean isWithinAny(Set<String> ids) {
            for (Named at = named; at != null; at = at.above()) {
                if (ids.contains(at.id())) {
                    return true;
                }
            }
            return false;
        }
    }

    final long revision;
    final double time;
    final UpAxis up;
    final List<Entry> entries = new ArrayList<>();

    /** Around all of the scene. */
    final double[] bounds = new double[Boxes.STRIDE];

    private final double[] region;
    private final Int2ObjectMap<Named> nearestNamed = new Int2ObjectOpenHashMap<>();

    /** Takes all that touches the packed box {@code region} and is not excluded. {@code named} may be left out later. */
    ObstacleSnapshot(
            SceneGraph graph,
            double time,
            double[] region,
            List<String> exclude,
            Set<String> named,
            QueryLimits limits) {
        this.revision = graph.revision();
        this.time = time;
        this.up = graph.display().up();
        this.region = region;
        for (String id : named) {
            if (graph.find(id) == SceneGraph.NONE) {
                throw Refusal.missing("There is no node " + Refusal.quote(id) + " to exclude.");
            }
        }
        graph.at(time).subtreeBox(SceneGraph.ROOT, bounds, 0);
        nearestNamed.put(SceneGraph.ROOT, new Named("", null));
        Obstacle.forEach(
                new Scope(graph, time, new Selection(Role.COLLIDING, exclude), true, limits),
                box -> Boxes.squaredGap(box, 0, region, 0) == 0,
                (obstacle, node) -> {
                    Memory.reserve(
                            BYTES_PER_OBSTACLE + (long) BYTES_PER_PART * obstacle.partCount(),
                            "Copying the obstacles for navigation");
                    entries.add(new Entry(obstacle, graph.ordinal(node), namedAt(graph, node, named)));
                });
    }

    private Named namedAt(SceneGraph graph, int node, Set<String> named) {
        IntArrayList chain = new IntArrayList();
        int at = named.isEmpty() ? SceneGraph.ROOT : node;
        for (; !nearestNamed.containsKey(at); at = graph.parent(at)) {
            chain.add(at);
        }
        Named nearest = nearestNamed.get(at);
        while (!chain.isEmpty()) {
            at = chain.popInt();
            nearest = named.contains(graph.id(at)) ? new Named(graph.id(at), nearest) : nearest;
            nearestNamed.put(at, nearest);
        }
        return nearest;
    }

    /** Whether it has every obstacle that touches a packed box. */
    boolean covers(double[] box) {
        for (int axis = 0; axis < 3; axis++) {
            if (Math.max(box[axis], bounds[axis]) < region[axis]
                    || Math.min(box[3 + axis], bounds[3 + axis]) > region[3 + axis]) {
                return Boxes.squaredGap(box, 0, bounds, 0) > 0;
            }
        }
        return true;
    }

    /** A box of any height around another. */
    static double[] column(Aabb box, UpAxis up) {
        double[] column = Boxes.of(box.min(), box.max());
        column[up == UpAxis.Y ? 1 : 2] = Double.NEGATIVE_INFINITY;
        column[up == UpAxis.Y ? 4 : 5] = Double.POSITIVE_INFINITY;
        return column;
    }
}
