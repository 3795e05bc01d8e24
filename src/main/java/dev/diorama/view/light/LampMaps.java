package dev.diorama.view.light;

import dev.diorama.geometry.math.Vec3;
import dev.diorama.scene.component.Light;
import dev.diorama.view.camera.ViewCamera;
import dev.diorama.view.list.DrawItems;
import dev.diorama.view.list.DrawList;
import dev.diorama.view.list.Search;
import dev.diorama.view.list.ViewLight;
import java.util.List;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.joml.Vector3d;

/** The shadow maps of a spot or point light. */
final class LampMaps {
    /** A wider cone would spread one map's texels too unevenly, and takes a point light's six. */
    private static final double WIDEST_CONE_DEG = 55;

    /** So that the texels around a point at the edge are in its map too. */
    private static final double MARGIN = 1.03;

    /** What is nearer to a lamp casts no shadow: this many metres, or less in a small scene. */
    private static final double NEAR = 0.02;

    private static final List<Vec3> FACES = List.of(
            new Vec3(1, 0, 0),
            new Vec3(-1, 0, 0),
            new Vec3(0, 1, 0),
            new Vec3(0, -1, 0),
            new Vec3(0, 0, 1),
            new Vec3(0, 0, -1));

    private LampMaps() {}

    /** They have no far plane. */
    static List<Matrix4dc> of(ViewLight lamp, ViewCamera camera) {
        double near = Math.min(NEAR, Math.min(lamp.reach(), camera.far()) / 200);
        Light light = lamp.light();
        if (light.type() == Light.Type.SPOT && light.outerConeDeg() <= WIDEST_CONE_DEG) {
            return List.of(towards(
                    lamp.direction(), lamp, near, Math.tan(Math.toRadians(Math.max(light.outerConeDeg(), 0.1)))));
        }
        return FACES.stream().map(face -> towards(face, lamp, near, 1)).toList();
    }

    private static Matrix4dc towards(Vec3 axis, ViewLight lamp, double near, double slope) {
        Vector3d ahead = axis.toJoml();
        double half = MARGIN * slope * near;
        return new Matrix4d()
                .setFrustum(-half, half, -half, half, near, Double.POSITIVE_INFINITY)
                .lookAlong(ahead, new Vector3d().setComponent(ahead.minComponent(), 1))
                .translate(lamp.position().toJoml().negate());
    }

    /** What may lie between the lamp and what it lights in the view. */
    static DrawItems casters(ViewLight lamp, DrawList list, Search search) {
        return search.within(planes -> {
            planes.openTowards(lamp.position());
            for (Vec3 face : Double.isInfinite(lamp.reach()) ? List.<Vec3>of() : FACES) {
                planes.add(
                        face.x(),
                        face.y(),
                        face.z(),
                        face.toJoml().dot(lamp.position().toJoml()) - lamp.reach());
            }
            list.clip().forEach(planes::add);
        });
    }
}
