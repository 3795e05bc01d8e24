package dev.diorama.scene;

import static dev.diorama.scene.Invariants.require;
import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.geometry.math.Aabb;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.scene.PlainScene.Solved;
import dev.diorama.scene.component.Part;
import dev.diorama.view.camera.ViewRequest;
import dev.diorama.view.list.DrawItems;
import dev.diorama.view.list.DrawList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.joml.Vector4d;

/** Judges a draw list by the planes of its own view·projection matrix, trying every part of the plain model. */
final class CullingCheck {
    private static final int SIDES = 4;

    private final ViewRequest view;
    private final DrawList list;
    private final List<Vector4d> planes;
    private final Map<String, Integer> listed = new HashMap<>();

    CullingCheck(ViewRequest view, DrawList list) {
        this.view = view;
        this.list = list;
        Matrix4d toClip = list.camera().projection().mul(list.camera().view(Vec3.ZERO));
        planes = IntStream.range(0, 6)
                .mapToObj(plane -> toClip.frustumPlane(plane, new Vector4d()))
                .toList();
    }

    /** Returns how many parts that are not hidden were culled. */
    int check(Map<String, Solved> solved) {
        DrawItems items = list.items();
        for (int item = 0; item < items.size(); item++) {
            require(listed.put(items.key(item), item) == null, "second listing of", items.key(item));
        }
        int culled = 0;
        for (Map.Entry<String, Solved> entry : solved.entrySet()) {
            Solved node = entry.getValue();
            for (int index = 0; index < node.parts.size() && !node.hidden; index++) {
                culled += checkPart(entry.getKey() + "/" + index, node, node.parts.get(index)) ? 0 : 1;
            }
        }
        assertThat(listed).as("items that are hidden or do not exist").isEmpty();
        return culled;
    }

    private boolean checkPart(String key, Solved node, Part part) {
        Aabb own = part.geometry().bounds();
        Aabb box = PlainScene.around(IntStream.range(0, 8)
                .mapToObj(corner -> node.world.transformPosition(own.corner(corner)))
                .toList());
        double inside = planes.stream()
                .mapToDouble(plane -> farthestInside(plane, box))
                .min()
                .orElseThrow();
        double margin = 1e-6 * list.camera().far() + node.tolerance();
        Integer item = listed.remove(key);
        if (item == null) {
            require(!node.neverCulled && inside < margin, "culling of", key);
        } else {
            require(node.neverCulled || inside > -margin, "listing of", key);
            require(list.items().part(item).equals(part), "mesh or material of", key);
            require(list.items().world(item, new Matrix4d()).equals(node.world, node.tolerance()), "matrix of", key);
        }
        for (Vector3d vertex : PlainScene.vertices(part, node.world)) {
            if (isAskedFor(vertex, margin)) {
                require(item != null, "culling of a vertex of", key);
                require(planes.stream().allMatch(plane -> height(plane, vertex) > -margin), "depth range for", key);
            }
        }
        return item != null;
    }

    /** Whether a point is in the view before any fitting. Only within a hand's breadth may a fitted plane cut it. */
    private boolean isAskedFor(Vector3d point, double margin) {
        for (int side = 0; side < SIDES; side++) {
            if (height(planes.get(side), point) < margin) {
                return false;
            }
        }
        double depth = list.camera().depthOf(point.x, point.y, point.z);
        return depth > (view.near() == null ? 0.05 : view.near()) + margin
                && (view.far() == null || depth < view.far() - margin);
    }

    private static double farthestInside(Vector4d plane, Aabb box) {
        return height(plane, box.corner((plane.x > 0 ? 1 : 0) | (plane.y > 0 ? 2 : 0) | (plane.z > 0 ? 4 : 0)));
    }

    private static double height(Vector4d plane, Vector3d point) {
        return plane.dot(point.x, point.y, point.z, 1);
    }
}
