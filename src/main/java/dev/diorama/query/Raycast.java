package dev.diorama.query;

import dev.diorama.geometry.intersect.MeshCaster;
import dev.diorama.geometry.math.Boxes;
import dev.diorama.geometry.math.Ray;
import dev.diorama.geometry.math.Slabs;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.geometry.mesh.Mesh;
import dev.diorama.guard.Budget;
import dev.diorama.guard.Deadline;
import dev.diorama.guard.Limits;
import dev.diorama.scene.SceneGraph;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.DoublePredicate;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Casts any number of rays into one revision. They go through the scene itself for about as long as it would take to
 * copy it. For those that are left, what they can reach is copied, and they are cast once the lock is let go.
 */
public final class Raycast {
    private static final long LEAST_NANOS_LOCKED = 1_000_000;
    private static final long NANOS_TO_COPY_A_NODE = 50;

    /** Up to this many rays are each tested against a box to be copied; of more, only the box around them all. */
    private static final int FEW_RAYS = 16;

    private Raycast() {}

    /** Each ray's hits, in the rays' order. */
    public static Pending<List<List<Hit>>> start(Scope scope, Rays rays) {
        return start(scope, rays, LEAST_NANOS_LOCKED + NANOS_TO_COPY_A_NODE * scope.graph.nodeCount());
    }

    static Pending<List<List<Hit>>> start(Scope scope, Rays rays, long nanosLocked) {

        List<List<Hit>> results = new ArrayList<>(rays.count());
        SceneCaster caster = new SceneCaster(scope, rays);
        long start = System.nanoTime();
        while (results.size() < rays.count() && System.nanoTime() - start < nanosLocked) {
            List<Hit> found = caster.cast(results.size());
            if (found == null) {
                break;
            }
            results.add(found);
        }
        if (results.size() == rays.count()) {
            return () -> results;
        }
        Bodies<Body> bodies = scope.gather(SceneGraph.ROOT, SceneGraph.NONE, reachOf(rays, results.size()));
        Deadline deadline = scope.limits.start();
        HitCollector hits = caster.hits;
        return () -> castRest(bodies, rays, hits, results, deadline);
    }

    private static List<List<Hit>> castRest(
            Bodies<Body> bodies, Rays rays, HitCollector hits, List<List<Hit>> results, Deadline deadline) {
        Slabs slabs = new Slabs();
        ToDoubleFunction<double[]> entry = box -> slabs.entry(box, 0, 0, hits.far());
        DoublePredicate isReached = distance -> distance <= hits.far();
        Consumer<Body> cast = body -> {
            deadline.step();
            hits.cast(body, MeshCaster.Faces.BOTH, rays.tolerance());
        };
        int[] order = orderOf(bodies, rays, results.size(), deadline);
        results.addAll(Collections.nCopies(order.length, List.of()));
        for (int number : order) {
            rays.aim(number, hits.ray);
            hits.ray.ready(slabs, rays.tolerance());
            hits.begin();
            bodies.search(entry, isReached, body -> body.search(deadline, entry, isReached, cast));
            results.set(number, hits.end());
        }
        return results;
    }

    /** Where the meshes may not all stay loaded, rays that reach the same mesh first are cast together. */
    private static int[] orderOf(Bodies<Body> bodies, Rays rays, int first, Deadline deadline) {
        int[] order = IntStream.range(first, rays.count()).toArray();
        Object2IntOpenHashMap<Mesh> places = new Object2IntOpenHashMap<>();
        long bytes = 0;
        for (Body body : bodies) {
            if (body.mesh.isPaged() && !places.containsKey(body.mesh)) {
                places.put(body.mesh, places.size() + 1);
                bytes += body.mesh.arrayBytes();
            }
        }
        if (bytes > Budget.HEAP.limit() / 4) {
            Ray ray = new Ray();
            Slabs slabs = new Slabs();
            int[] reached = new int[rays.count()];
            for (int number : order) {
                deadline.step();
                rays.aim(number, ray);
                ray.ready(slabs, rays.tolerance());
                bodies.search(
                        box -> slabs.entry(box, 0, 0, ray.far()),
                        entry -> reached[number] == 0 && entry <= ray.far(),
                        body -> reached[number] = places.getInt(body.mesh));
            }
            IntArrays.mergeSort(order, (a, b) -> Integer.compare(reached[a], reached[b]));
        }
        return order;
    }

    private static Predicate<double[]> reachOf(Rays rays, int first) {
        Ray ray = new Ray();
        Predicate<double[]> any = box -> false;
        double[] around = Boxes.newEmpty();
        boolean few = rays.count() - first <= FEW_RAYS;
        for (int number = first; number < rays.count(); number++) {
            rays.aim(number, ray);
            double far = Math.min(ray.far(), Limits.LARGEST_NUMBER * Limits.LARGEST_NUMBER);
            if (few) {
                Slabs slabs = new Slabs();
                ray.ready(slabs, rays.tolerance());
                any = any.or(box -> slabs.entry(box, 0, 0, far) <= far);
            } else {
                for (Vec3 end : List.of(ray.pointAt(0), ray.pointAt(far))) {
                    Boxes.includePoint(around, 0, end.x(), end.y(), end.z());
                }
            }
        }
        return few ? any : Scope.within(rays.tolerance(), around);
    }
}
