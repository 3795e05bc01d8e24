package dev.diorama.query;

import static dev.diorama.scene.SceneGraph.NONE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.diorama.geometry.array.ContentHash;
import dev.diorama.geometry.intersect.Interior;
import dev.diorama.geometry.math.Boxes;
import dev.diorama.geometry.math.UpAxis;
import dev.diorama.geometry.mesh.MeshBvh;
import dev.diorama.geometry.rig.MeshPose;
import dev.diorama.geometry.shape.ShapeKind;
import dev.diorama.guard.Deadline;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.component.MeshRef;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One node's geometry for work that takes only triangles, copied out of the scene. A round shape is grown until its
 * triangles enclose the exact solid that collisions and distances see.
 */
public final class Obstacle {
    /** A circle over the polygon of 32 sides that is drawn within it. */
    private static final double CIRCLE = 1 / Math.cos(Math.PI / 32);

    /** The same for the 16 sides of a torus's tube, with its ring's error on top. */
    private static final double TUBE = CIRCLE / Math.cos(Math.PI / 16);

    private final Collider collider;
    private final @Nullable MeshPose pose;

    /** The matrices of the round shape's copies. */
    private final List<double[]> grown;

    private Obstacle(Scope scope, int node) {
        collider = Collider.of(scope.graph, scope.index, node);
        pose = scope.index.meshPose(node);
        grown = collider.round != null && scope.index.components(node).mesh() instanceof MeshRef.BuiltIn builtIn
                ? grow(builtIn.shape().kind(), scope.graph.display().up(), collider.round.drawn().matrix)
                : List.of();
    }

    /** Copies those whose boxes pass a test, and gives each with its node's handle. */
    public static void forEach(Scope scope, Predicate<double[]> reaches, ObjIntConsumer<Obstacle> visitor) {
        scope.forEachNode(SceneGraph.ROOT, NONE, reaches, node -> {
            if (scope.partCount(node) > 0) {
                Obstacle obstacle = new Obstacle(scope, node);
                if (!Boxes.isEmpty(obstacle.box(), 0) && reaches.test(obstacle.box())) {
                    visitor.accept(obstacle, node);
                }
            }
        });
    }

    private List<double[]> grow(ShapeKind kind, UpAxis up, double[] drawn) {
        List<double[]> copies = new ArrayList<>();
        if (kind == ShapeKind.TORUS) {
            copies.add(stretched(drawn, up, TUBE, TUBE));
            copies.add(stretched(drawn, up, 1 / TUBE, TUBE));
        } else if (kind == ShapeKind.SPHERE || kind == ShapeKind.CAPSULE) {
            copies.add(stretched(drawn, up, CIRCLE * CIRCLE, CIRCLE * CIRCLE));
        } else {
            copies.add(stretched(drawn, up, CIRCLE, 1));
        }
        // What is inside a hollow shape meets its drawn triangles.
        if (collider.isHollow) {
            copies.add(drawn);
        }
        return copies;
    }

    private static double[] stretched(double[] matrix, UpAxis up, double across, double along) {
        double[] copy = matrix.clone();
        for (int i = 0; i < 9; i++) {
            copy[i] *= i / 3 == (up == UpAxis.Y ? 1 : 2) ? along : across;
        }
        return copy;
    }

    /** Its AABB in the world, which must not be changed. */
    public double[] box() {
        return collider.box;
    }

    public int partCount() {
        return collider.meshes.size() + grown.size();
    }

    /** Adds all that decides its triangles and what it holds. No mesh's data is read. */
    public void addTo(ContentHash hash) {
        hash.add(collider.isHollow ? 1 : 0).add(collider.meshes.size()).add(grown.size());
        collider.meshes.forEach(
                body -> hash.add(body.mesh.hash().getBytes(UTF_8)).add(body.matrix));
        if (collider.round != null) {
            hash.add(collider.round.drawn().mesh.hash().getBytes(UTF_8));
            grown.forEach(hash::add);
        }
        hash.add(pose == null ? 0 : 1);
        if (pose != null) {
            hash.add(pose.joints).add(pose.weights);
        }
    }

    /** Visits the world corners of the triangles in or near a box. A line or a point repeats its last corner. */
    public void forEachTriangle(double[] region, Deadline deadline, Consumer<double[]> visitor) {
        Predicate<double[]> goOn = corners -> {
            visitor.accept(corners);
            return false;
        };
        for (Body body : collider.meshes) {
            body.search(
                    deadline,
                    box -> Boxes.squaredGap(box, 0, region, 0),
                    gap -> gap == 0,
                    piece -> piece.tree().anyNear(region, piece.matrix, deadline, goOn));
        }
        if (collider.round != null) {
            MeshBvh tree = collider.round.drawn().tree();
            grown.forEach(matrix -> tree.anyNear(region, matrix, deadline, goOn));
        }
    }

    /** Whether a point that is clear of its triangles lies inside it. */
    public boolean holds(double[] point, Interior interior) {
        double[] spot = {point[0], point[1], point[2], point[0], point[1], point[2]};
        if (collider.isHollow || !Boxes.contains(collider.box, 0, spot, 0)) {
            return false;
        }
        Collider.Round round = collider.round;
        return collider.meshesHold(point, interior)
                || (round != null
                        && grown.stream().anyMatch(matrix -> windsAround(round.drawn(), matrix, point, interior)));
    }

    /** One ray may run along an edge, so two of three must agree. */
    private static boolean windsAround(Body body, double[] matrix, double[] point, Interior interior) {
        return IntStream.range(0, 3)
                        .filter(ray -> interior.winding(body.tree(), matrix, point, ray) > 0)
                        .count()
                >= 2;
    }
}
