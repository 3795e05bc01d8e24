package dev.diorama.query;

import static dev.diorama.scene.SceneGraph.NONE;
import static dev.diorama.scene.SceneGraph.ROOT;
import static java.util.Objects.requireNonNull;

import dev.diorama.geometry.intersect.Solid;
import dev.diorama.geometry.math.Boxes;
import dev.diorama.geometry.math.Matrices;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.guard.Deadline;
import dev.diorama.scene.SpatialIndex;
import dev.diorama.scene.component.Components;
import dev.diorama.scene.component.Metadata;
import dev.diorama.scene.component.Zone;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Works out who is in one zone: by boxes while the scene is locked, and by triangles afterwards. */
final class Occupancy {
    /** Whom some geometry counts for: the nearest tagged node at or above it, and through that those further up. */
    private record Owner(String id, @Nullable Owner outer) {}

    /** Geometry whose box crosses the zone's surface. */
    private record Crossing(Owner owner, Collider collider) {}

    private static final Owner NOBODY = new Owner("", null);

    private final Set<String> tags;
    private final @Nullable Solid solid;

    /** The zone's node and its ancestors, which carry it and so cannot enter it. */
    private final IntSet carriers = new IntOpenHashSet();

    private final Int2ObjectMap<Owner> owners = new Int2ObjectOpenHashMap<>();
    private final List<Crossing> crossings = new ArrayList<>();
    private final Set<String> inside = new HashSet<>();
    private long stepsLeft;

    Occupancy(Scope scope, int node) {
        Zone zone = requireNonNull(scope.index.components(node).get(Zone.TYPE));
        double[] matrix = new double[Matrices.STRIDE];
        scope.index.world(node, matrix, 0);
        tags = Set.copyOf(zone.tags());
        solid = scope.sees(node) ? Solid.placed(matrix, zone.halfSize(), zone.isRound()) : null;
        for (int at = node; at != NONE; at = scope.index.parent(at)) {
            carriers.add(at);
        }
        if (solid != null) {
            gather(scope, solid);
        }
    }

    List<String> finish(List<Zones.Marker> markers, QueryLimits limits, Deadline deadline) {
        if (solid == null) {
            return List.of();
        }
        Gap gap = new Gap(deadline);
        for (Crossing crossing : crossings) {
            if (!inside.contains(crossing.owner().id()) && gap.meet(solid, crossing.collider())) {
                admit(crossing.owner(), limits);
            }
        }
        for (Zones.Marker marker : markers) {
            deadline.step();
            Vec3 at = marker.position();
            if (solid.contains(at.x(), at.y(), at.z())
                    && !carriers.contains(marker.node())
                    && !Collections.disjoint(tags, marker.tags())) {
                admit(new Owner(marker.id(), null), limits);
            }
        }
        return inside.stream().sorted().toList();
    }

    /** Goes through all that is in the zone, until it would have been quicker to go through all that has its tags. */
    private void gather(Scope scope, Solid volume) {
        stepsLeft = tags.isEmpty()
                ? Long.MAX_VALUE
                : tags.stream()
                        .mapToLong(
                                tag -> scope.index.nodesWith(Metadata.TAGS, tag).size())
                        .sum();
        gatherUnder(scope, volume, ROOT, box -> --stepsLeft >= 0 && volume.mayTouch(box));
        if (stepsLeft >= 0) {
            return;
        }
        crossings.clear();
        double[] box = new double[Boxes.STRIDE];
        scope.tagged(tags).forEach(node -> {
            scope.index.subtreeBox(node, box, 0);
            if (!Boxes.isEmpty(box, 0)
                    && volume.mayTouch(box)
                    && !carriers.contains(node)
                    && scope.sees(node)
                    && tagged(scope, node).outer() == null) {
                gatherUnder(scope, volume, node, volume::mayTouch);
            }
        });
    }

    private void gatherUnder(Scope scope, Solid volume, int top, Predicate<double[]> reaches) {
        SpatialIndex index = scope.index;
        double[] box = new double[Boxes.STRIDE];
        scope.forEachNode(top, NONE, reaches, node -> {
            Owner owner =
                    scope.partCount(node) == 0 ? NOBODY : tags.isEmpty() ? whole(scope, node) : tagged(scope, node);
            if (owner.id().isEmpty()) {
                return;
            }
            double[] around = Boxes.newEmpty();
            for (int part = 0; part < index.ownPartCount(node); part++) {
                index.partBox(node, part, box);
                Boxes.include(around, 0, box, 0);
            }
            if (volume.encloses(around)) {
                admit(owner, scope.limits);
            } else if (volume.mayTouch(around)) {
                crossings.add(new Crossing(owner, Collider.of(scope.graph, index, node)));
                scope.limits.checkResult(crossings.size());
            }
        });
    }

    private void admit(Owner owner, QueryLimits limits) {
        for (Owner next = owner; next != null && inside.add(next.id()); next = next.outer()) {
            limits.checkResult(inside.size());
        }
    }

    /** A model comes and goes as one, under the id of the node that places it. */
    private Owner whole(Scope scope, int node) {
        Components.Origin origin = scope.index.components(node).origin();
        int owner = origin == null ? node : scope.graph.find(origin.placer());
        return carriers.contains(owner) ? NOBODY : new Owner(scope.index.id(owner), null);
    }

    private Owner tagged(Scope scope, int node) {
        IntArrayList path = new IntArrayList();
        int at = node;
        for (; !carriers.contains(at) && !owners.containsKey(at); at = scope.index.parent(at)) {
            path.add(at);
        }
        Owner owner = owners.getOrDefault(at, NOBODY);
        while (!path.isEmpty()) {
            at = path.popInt();
            if (scope.isTagged(at, tags)) {
                owner = new Owner(scope.index.id(at), owner.id().isEmpty() ? null : owner);
            }
            if (scope.index.firstChild(at) != NONE) {
                owners.put(at, owner);
            }
        }
        return owner;
    }
}
