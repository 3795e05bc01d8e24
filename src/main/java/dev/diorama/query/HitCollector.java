package dev.diorama.query;

import static java.util.Objects.requireNonNull;

import dev.diorama.geometry.intersect.MeshCaster;
import dev.diorama.geometry.math.Affine;
import dev.diorama.geometry.math.Matrices;
import dev.diorama.geometry.math.Ray;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.geometry.mesh.MeshBvh;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** Casts one ray at mesh after mesh, and keeps the nearest hit, or all. It allocates nothing but the hits that it gives out. */
final class HitCollector implements MeshCaster.Sink {
    private static final Comparator<Hit> NEAREST_FIRST = Comparator.comparingDouble(Hit::distance)
            .thenComparing(Hit::node)
            .thenComparingInt(Hit::part)
            .thenComparingInt(Hit::triangle);

    /** Hits on one node that are no further apart than this share of their distance are one, on an edge or a corner. */
    private static final double SAME_PLACE = 1e-12;

    private static final int ON_FACE = -1;

    final Ray ray = new Ray();

    private final MeshCaster caster = new MeshCaster(ray, this);
    private final QueryLimits limits;
    private final boolean all;
    private final List<Hit> hits = new ArrayList<>();
    private final double[] corners = new double[9];
    private final Contact current = new Contact();
    private final Contact nearest = new Contact();
    private double far;
    private int given;

    HitCollector(boolean all, QueryLimits limits) {
        this.all = all;
        this.limits = limits;
    }

    /** Forgets the hits so far. The ray must have been aimed. */
    void begin() {
        far = ray.far();
        nearest.mesh = null;
        hits.clear();
    }

    /** Where the matrix of the next mesh is to be written. */
    double[] matrix() {
        return current.matrix;
    }

    void cast(Body body, MeshCaster.Faces faces, double reach) {
        Matrices.copy(body.matrix, 0, current.matrix, 0);
        cast(body.node, body.part, body.firstPrimitive, body.tree(), faces, reach);
    }

    void cast(String node, int part, MeshBvh mesh, MeshCaster.Faces faces, double reach) {
        cast(node, part, 0, mesh, faces, reach);
    }

    private void cast(String node, int part, int firstItem, MeshBvh mesh, MeshCaster.Faces faces, double reach) {
        current.firstItem = firstItem;
        current.node = node;
        current.part = part;
        current.mesh = mesh;
        caster.cast(mesh, current.matrix, faces, reach);
    }

    @Override
    public double far() {
        return far;
    }

    @Override
    public void face(int triangle, double distance, boolean front) {
        near(triangle, distance, ON_FACE, 0);
    }

    @Override
    public void near(int item, double distance, int corner, double share) {
        current.item = item;
        current.distance = distance;
        current.corner = corner;
        current.share = share;
        if (all) {
            limits.checkResult(given + hits.size() + 1);
            hits.add(describe(current));
        } else if (nearest.mesh == null || distance < far || current.node.compareTo(nearest.node) < 0) {
            nearest.set(current);
            far = distance;
        }
    }

    /** The ray's hits, nearest first. */
    List<Hit> end() {
        if (nearest.mesh != null) {
            limits.checkResult(++given);
            return List.of(describe(nearest));
        }
        if (hits.isEmpty()) {
            return List.of();
        }
        hits.sort(NEAREST_FIRST);
        Map<String, Hit> lastOnNode = new HashMap<>();
        List<Hit> distinct = new ArrayList<>();
        for (Hit hit : hits) {
            Hit last = lastOnNode.put(hit.node(), hit);
            if (last == null || !isSamePlace(last, hit)) {
                distinct.add(hit);
            }
        }
        given += distinct.size();
        return distinct;
    }

    private static boolean isSamePlace(Hit a, Hit b) {
        Vector3d point = a.point().toJoml();
        return point.distance(b.point().toJoml()) <= SAME_PLACE * Math.abs(b.distance()) + 4 * Math.ulp(point.length());
    }

    private Hit describe(Contact contact) {
        double[] m = contact.matrix;
        Vector3d place = new Vector3d(m[9], m[10], m[11]);
        // Without the translation, which would round the edges of a small triangle far out.
        m[9] = m[10] = m[11] = 0;
        requireNonNull(contact.mesh).corners(contact.item, m, corners);
        m[9] = place.x;
        m[10] = place.y;
        m[11] = place.z;
        Vector3d normal = ray.direction().toJoml().negate();
        Vec3 point = ray.pointAt(contact.distance);
        if (contact.corner == ON_FACE) {
            normal = faceNormal(Affine.determinant(m), normal);
        } else {
            point = Vec3.of(corner(contact.corner)
                    .lerp(corner((contact.corner + 1) % 3), contact.share)
                    .add(place));
        }
        return new Hit(
                contact.node, contact.distance, point, Vec3.of(normal), contact.part, contact.firstItem + contact.item);
    }

    /** A mesh that is pressed flat has no inside, and so its front is the side that is seen. */
    private Vector3d faceNormal(double determinant, Vector3d againstRay) {
        Vector3d normal = corner(1).sub(corner(0)).cross(corner(2).sub(corner(0)));
        double length = normal.length();
        if (length == 0) {
            return againstRay;
        }
        return normal.div((determinant == 0 ? normal.dot(againstRay) : determinant) < 0 ? -length : length);
    }

    private Vector3d corner(int index) {
        return new Vector3d(corners[index * 3], corners[index * 3 + 1], corners[index * 3 + 2]);
    }

    /** What is needed to describe a hit later, if it is still the nearest then. */
    private static final class Contact {
        final double[] matrix = new double[Matrices.STRIDE];
        String node = "";

        @Nullable
        MeshBvh mesh;

        int part;
        int firstItem;
        int item;
        int corner;
        double share;
        double distance;

        void set(Contact other) {
            Matrices.copy(other.matrix, 0, matrix, 0);
            node = other.node;
            mesh = other.mesh;
            part = other.part;
            firstItem = other.firstItem;
            item = other.item;
            corner = other.corner;
            share = other.share;
            distance = other.distance;
        }
    }
}
