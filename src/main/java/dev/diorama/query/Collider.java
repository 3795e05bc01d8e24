package dev.diorama.query;

import dev.diorama.geometry.convex.ConvexSolid;
import dev.diorama.geometry.intersect.Closure;
import dev.diorama.geometry.intersect.Interior;
import dev.diorama.geometry.intersect.MeshPieces;
import dev.diorama.geometry.math.Boxes;
import dev.diorama.geometry.math.Matrices;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.geometry.mesh.Primitive;
import dev.diorama.guard.Deadline;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.SpatialIndex;
import dev.diorama.scene.component.Components;
import dev.diorama.scene.component.MeshRef;
import dev.diorama.scene.component.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One node's geometry as collisions and distances see it, copied out of the scene: solid, and exactly round. */
final class Collider implements Bodies.Boxed {
    /** A round shape: its exact solid, and the triangles that it is drawn with. */
    record Round(ConvexSolid exact, Body drawn) {}

    final String node;
    /** Good only while the scene is locked. */
    final int handle;

    final double[] box;
    final @Nullable Round round;
    /** All but the round shape. */
    final List<Body> meshes;

    final boolean isHollow;

    /** Stands for all of the node's meshes together. */
    private final Object parts;

    private @Nullable List<List<Body>> closedSurfaces;

    private Collider(
            String node,
            int handle,
            double[] box,
            @Nullable Round round,
            List<Body> meshes,
            boolean isHollow,
            Object parts) {
        this.node = node;
        this.handle = handle;
        this.box = box;
        this.round = round;
        this.meshes = meshes;
        this.isHollow = isHollow;
        this.parts = parts;
    }

    /** The node must have geometry. */
    static Collider of(SceneGraph graph, SpatialIndex index, int node) {
        List<Body> bodies = new ArrayList<>(index.ownPartCount(node));
        double[] box = Boxes.newEmpty();
        for (int part = 0; part < index.ownPartCount(node); part++) {
            bodies.add(new Body(graph, index, node, part));
            Boxes.include(box, 0, bodies.get(part).box, 0);
        }
        Components own = index.components(node);
        ConvexSolid exact = own.mesh() instanceof MeshRef.BuiltIn builtIn
                ? builtIn.shape().roundSolid(graph.display().up())
                : null;
        Round round = exact == null
                ? null
                : new Round(exact.under(Matrices.pack(index.geometryMatrix(node))), bodies.remove(0));
        boolean isHollow = own.has(Role.HOLLOW)
                || (own.origin() != null
                        && graph.components(graph.find(own.origin().placer())).has(Role.HOLLOW));
        return new Collider(graph.id(node), node, box, round, bodies, isHollow, index.parts(node));
    }

    @Override
    public double[] box() {
        return box;
    }

    /**
     * What stands for this against something with these points. A hollow round shape is the exact solid to what is outside it,
     * and its triangles to what is inside, which lie within the exact surface and so err on the safe side.
     */
    Collider against(Predicate<Predicate<double[]>> anyPoint, Interior interior) {
        Round shape = round;
        if (!isHollow || shape == null || !anyPoint.test(point -> isInside(List.of(shape.drawn()), point, interior))) {
            return this;
        }
        return new Collider(
                node,
                handle,
                box,
                null,
                Stream.concat(Stream.of(shape.drawn()), meshes.stream()).toList(),
                true,
                parts);
    }

    /** Whether a point is inside the meshes: those that are closed, alone or together, and face outwards. */
    boolean meshesHold(double[] point, Interior interior) {
        return !isHollow && closedSurfaces().stream().anyMatch(surface -> isInside(surface, point, interior));
    }

    boolean mayHold(double[] otherBox) {
        return !isHollow && !meshes.isEmpty() && Boxes.squaredGap(box, 0, otherBox, 0) == 0;
    }

    /** Whether the meshes surround a point on all sides, closed or not, whichever way they face. */
    boolean meshesSurround(double[] point, Interior interior) {
        return IntStream.range(0, Interior.RAYS).allMatch(ray -> winding(meshes, point, ray, interior) != 0);
    }

    /** Tests a point of each connected piece, of those that lie in a box. The point is the first three numbers of its array. */
    boolean anyPointIn(double[] region, Deadline deadline, Predicate<double[]> test) {
        Predicate<double[]> within =
                p -> Boxes.contains(region, 0, new double[] {p[0], p[1], p[2], p[0], p[1], p[2]}, 0) && test.test(p);
        if (round != null && within.test(numbers(round.exact().anyPoint()))) {
            return true;
        }
        return meshes.stream()
                .anyMatch(body -> body.anyMatch(
                        deadline,
                        around -> Boxes.squaredGap(around, 0, region, 0) == 0,
                        piece -> anyPointOf(piece, region, deadline, within)));
    }

    static double[] numbers(Vec3 point) {
        return new double[] {point.x(), point.y(), point.z()};
    }

    private static boolean anyPointOf(Body body, double[] region, Deadline deadline, Predicate<double[]> test) {
        if (body.mesh.primitive() == Primitive.POINTS) {
            return body.tree().anyNear(region, body.matrix, deadline, test);
        }
        double[] corners = new double[9];
        for (int item : MeshPieces.oneOfEach(body.mesh)) {
            deadline.step();
            body.tree().corners(item, body.matrix, corners);
            if (test.test(corners)) {
                return true;
            }
        }
        return false;
    }

    private List<List<Body>> closedSurfaces() {
        if (closedSurfaces == null) {
            // A model has a mesh for each material, so often only all of a node's together are closed.
            closedSurfaces = meshes.size() > 1
                            && Closure.isClosed(
                                    parts,
                                    meshes.stream().map(body -> body.mesh).toList())
                    ? List.of(meshes)
                    : meshes.stream()
                            .filter(body -> Closure.isClosed(body.mesh, List.of(body.mesh)))
                            .map(List::of)
                            .toList();
        }
        return closedSurfaces;
    }

    /** One ray may run along an edge, so two must agree. */
    private static boolean isInside(List<Body> closed, double[] point, Interior interior) {
        boolean first = winding(closed, point, 0, interior) > 0;
        return first == (winding(closed, point, 1, interior) > 0) ? first : winding(closed, point, 2, interior) > 0;
    }

    private static int winding(List<Body> bodies, double[] point, int ray, Interior interior) {
        return bodies.stream()
                .mapToInt(body -> interior.winding(body.tree(), body.matrix, point, ray))
                .sum();
    }
}
