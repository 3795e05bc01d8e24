package dev.diorama.query;

import static java.util.Objects.requireNonNull;

import dev.diorama.geometry.math.Boxes;
import dev.diorama.geometry.math.Matrices;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.guard.Deadline;
import dev.diorama.guard.Refusal;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.SpatialIndex;
import dev.diorama.scene.change.ChangeSet;
import dev.diorama.scene.component.Metadata;
import dev.diorama.scene.component.Role;
import dev.diorama.scene.component.Zone;
import it.unimi.dsi.fastutil.ints.IntSet;
import it.unimi.dsi.fastutil.ints.IntSets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Who is in the scene's zones. Ids come sorted. */
public final class Zones {
    /** A tagged node with no geometry below it, which counts as the point at its origin. */
    record Marker(int node, String id, List<String> tags, Vec3 position) {}

    /** So that rounding cannot hide what only touches a zone. */
    private static final double SLACK = 1.001;

    private Zones() {}

    /** The occupants by zone, of every zone. */
    public static Pending<SortedMap<String, List<String>>> start(Scope scope) {
        IntSet zones = scope.index.nodesWith(Zone.TYPE);
        List<Marker> markers = markers(scope, zones);
        Map<String, Occupancy> started = new HashMap<>();
        zones.forEach(zone -> started.put(scope.index.id(zone), new Occupancy(scope, zone)));
        QueryLimits limits = scope.limits;
        return () -> {
            Deadline deadline = limits.start();
            SortedMap<String, List<String>> occupants = new TreeMap<>();
            started.forEach((zone, occupancy) -> occupants.put(zone, occupancy.finish(markers, limits, deadline)));
            return occupants;
        };
    }

    /** The occupants of the zone on the node with this id. */
    public static Pending<List<String>> start(Scope scope, String id) {
        int zone = scope.existing(id, "zone");
        if (scope.index.components(zone).get(Zone.TYPE) == null) {
            throw Refusal.invalid("Node " + Refusal.quote(id)
                            + " has no 'zone'. To ask what its meshes enclose, name it as 'node'.")
                    .at("/zone");
        }
        List<Marker> markers = markers(scope, IntSets.singleton(zone));
        Occupancy occupancy = new Occupancy(scope, zone);
        QueryLimits limits = scope.limits;
        return () -> occupancy.finish(markers, limits, limits.start());
    }

    /** False if these changes have certainly left everyone in the zones that they were in. */
    public static boolean mayDiffer(SceneGraph graph, ChangeSet changes) {
        // An edit may be of a zone or a tag. In an animated scene even a write of the clock moves nodes.
        if (changes.isEverything()
                || changes.editedCount() + changes.removedCount() > 0
                || graph.animatedTops().length > 0) {
            return true;
        }
        SpatialIndex index = graph.spatial();
        List<double[]> boxes = index.nodesWith(Zone.TYPE)
                .intStream()
                .mapToObj(zone -> worldBox(index, zone))
                .toList();
        return IntStream.range(0, changes.movedCount())
                .anyMatch(move -> boxes.stream().anyMatch(box -> changes.movedWithin(move, box))
                        || holdsZoneOrMarker(index, graph.resolve(changes.moved(move))));
    }

    private static double[] worldBox(SpatialIndex index, int zone) {
        Vec3 half = requireNonNull(index.components(zone).get(Zone.TYPE)).halfSize();
        double[] matrix = new double[Matrices.STRIDE];
        index.world(zone, matrix, 0);
        double[] box = new double[Boxes.STRIDE];
        Boxes.transform(
                new double[] {0, 0, 0, SLACK * half.x(), SLACK * half.y(), SLACK * half.z()}, 0, matrix, 0, box, 0);
        return box;
    }

    /** Neither is in a subtree's AABB. */
    private static boolean holdsZoneOrMarker(SpatialIndex index, int top) {
        for (int node = top; node != SceneGraph.NONE; node = index.next(node, top)) {
            if (index.components(node).get(Zone.TYPE) != null
                    || (mayBeMarker(index, node)
                            && !index.components(node).list(Metadata.TAGS).isEmpty())) {
                return true;
            }
        }
        return false;
    }

    private static boolean mayBeMarker(SpatialIndex index, int node) {
        return index.isEmpty(node) || index.hasGeometry(Role.HELPER) || index.hasGeometry(Role.VISUAL);
    }

    private static List<Marker> markers(Scope scope, IntSet zones) {
        SpatialIndex index = scope.index;
        Set<String> tags = new HashSet<>();
        zones.forEach(zone -> tags.addAll(
                requireNonNull(index.components(zone).get(Zone.TYPE)).tags()));
        List<Marker> markers = new ArrayList<>();
        scope.tagged(tags).forEach(node -> {
            if (scope.isEmpty(node) && scope.counts(node)) {
                markers.add(new Marker(
                        node, index.id(node), index.components(node).list(Metadata.TAGS), index.worldPosition(node)));
            }
        });
        return markers;
    }
}
