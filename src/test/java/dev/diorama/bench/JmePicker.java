package dev.diorama.bench;

import com.jme3.bounding.BoundingBox;
import com.jme3.collision.CollisionResult;
import com.jme3.collision.CollisionResults;
import com.jme3.math.Ray;
import com.jme3.math.Vector3f;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import com.jme3.util.SafeArrayList;
import dev.diorama.query.Rays;
import java.util.stream.IntStream;

/**
 * Picks as one would who knows jMonkeyEngine. Its own {@code Node.collideWith} visits nearly every geometry and gathers
 * all hits; this passes over each subtree whose box the ray misses, or enters beyond the nearest hit so far.
 */
final class JmePicker {
    private final Node root;
    private final Ray[] rays;
    private final CollisionResults results = new CollisionResults();
    private final Vector3f inverse = new Vector3f();
    private Ray ray;
    private CollisionResult nearest;
    private float far;

    JmePicker(Node root, Rays given) {
        this.root = root;
        this.rays = IntStream.range(0, given.count())
                .mapToObj(i -> new Ray(
                        vector(given.numbers(), i * Rays.STRIDE),
                        vector(given.numbers(), i * Rays.STRIDE + 3).normalizeLocal()))
                .toArray(Ray[]::new);
    }

    Side.Picked pick(int number) {
        ray = rays[number];
        inverse.set(1, 1, 1).divideLocal(ray.direction);
        nearest = null;
        far = Float.POSITIVE_INFINITY;
        visit(root);
        return nearest == null
                ? null
                : new Side.Picked(
                        nearest.getGeometry().getName(), far, nearest.getContactPoint(), nearest.getContactNormal());
    }

    private void visit(Spatial spatial) {
        if (!meets((BoundingBox) spatial.getWorldBound())) {
            return;
        }
        if (spatial instanceof Node node) {
            for (Spatial child : ((SafeArrayList<Spatial>) node.getChildren()).getArray()) {
                visit(child);
            }
            return;
        }
        results.clear();
        if (spatial.collideWith(ray, results) > 0
                && results.getClosestCollision().getDistance() < far) {
            nearest = results.getClosestCollision();
            far = nearest.getDistance();
        }
    }

    private boolean meets(BoundingBox box) {
        Vector3f center = box.getCenter();
        float x = (center.x - ray.origin.x) * inverse.x;
        float y = (center.y - ray.origin.y) * inverse.y;
        float z = (center.z - ray.origin.z) * inverse.z;
        float halfX = box.getXExtent() * Math.abs(inverse.x);
        float halfY = box.getYExtent() * Math.abs(inverse.y);
        float halfZ = box.getZExtent() * Math.abs(inverse.z);
        return Math.max(Math.max(x - halfX, y - halfY), Math.max(z - halfZ, 0))
                <= Math.min(Math.min(x + halfX, y + halfY), Math.min(z + halfZ, far));
    }

    private static Vector3f vector(double[] numbers, int at) {
        return new Vector3f((float) numbers[at], (float) numbers[at + 1], (float) numbers[at + 2]);
    }
}
