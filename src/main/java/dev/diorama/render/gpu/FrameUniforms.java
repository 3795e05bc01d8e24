package dev.diorama.render.gpu;

import dev.diorama.geometry.math.Plane;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.scene.component.Display;
import dev.diorama.scene.component.Light;
import dev.diorama.view.camera.ViewCamera;
import dev.diorama.view.camera.ViewRequest;
import dev.diorama.view.list.DrawList;
import dev.diorama.view.list.Lighting;
import dev.diorama.view.list.Shadow;
import dev.diorama.view.list.ViewLight;
import java.nio.FloatBuffer;
import java.util.List;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.joml.Vector3d;

/** The values of the uniform block in frame.glsl. The page's counterpart is frame-uniforms.js. */
public final class FrameUniforms {
    private static final int FIRST_CLIP = 2 * 16 + 7 * 4;
    private static final int FIRST_LIGHT = FIRST_CLIP + ViewRequest.MAX_CLIP_PLANES * 4;
    private static final int FLOATS = FIRST_LIGHT + Lighting.MAX_LIGHTS * 3 * 4;
    /** A spot whose two angles are equal still fades over this much of a cosine. */
    private static final double SHARPEST_CONE = 1e-4;

    private FrameUniforms() {}

    /** The point that the GPU's positions are relative to. A parallel view's eye may be anywhere, so not that. */
    public static Vec3 anchor(ViewCamera camera) {
        return camera.isOrthographic() ? camera.target() : camera.eye();
    }

    /** From positions relative to the anchor to a tile's clip space. */
    public static Matrix4d toClip(ViewCamera camera, Tile tile) {
        return tile.crop(camera.width(), camera.height())
                .mul(camera.projection())
                .mul(camera.view(anchor(camera)));
    }

    /** A matrix for positions in the world, as one for positions relative to the anchor. */
    public static Matrix4d fromAnchor(Matrix4dc fromWorld, ViewCamera camera) {
        return fromWorld.translate(anchor(camera).toJoml(), new Matrix4d());
    }

    public static float[] of(DrawList list, Tile tile, Matrix4dc shadowProjection) {
        ViewCamera camera = list.camera();
        Display display = list.display();
        List<ViewLight> lights = list.lighting().lights();
        int main = list.lighting().main();
        Vec3 anchor = anchor(camera);
        Matrix4d projection = tile.crop(camera.width(), camera.height()).mul(camera.projection());
        double pixelHeight = 2 / (projection.m11() * tile.height());

        FloatBuffer out = FloatBuffer.allocate(FLOATS);
        out.put(toClip(camera, tile).get(new float[16]));
        out.put(fromAnchor(shadowProjection, camera).get(new float[16]));
        put(out, new Vector3d(), 1);
        put(out, camera.back().toJoml(), camera.isOrthographic() ? 0 : 1);
        put(out, display.up().up().toJoml(), list.lighting().ambient());
        put(out, new Vector3d(tile.width(), tile.height(), pixelHeight), display.exposure());
        put(
                out,
                new Vector3d(
                        display.toneMapping() == Display.ToneMapping.NEUTRAL ? 1 : 0,
                        lights.size(),
                        list.clip().size()),
                main);
        double shadowWidth =
                2 / Vector3d.length(shadowProjection.m00(), shadowProjection.m10(), shadowProjection.m20());
        put(
                out,
                main < 0
                        ? camera.back().toJoml()
                        : lights.get(main).direction().toJoml().negate(),
                shadowWidth / Shadow.SIZE);
        put(out, main < 0 ? new Vector3d() : color(lights.get(main).light()), 0);
        for (Plane plane : list.clip()) {
            put(out, plane.normal().toJoml(), plane.normal().toJoml().dot(anchor.toJoml()) - plane.offset());
        }
        out.position(FIRST_LIGHT);
        for (ViewLight light : lights) {
            putLight(out, light, anchor);
        }
        return out.array();
    }

    private static void putLight(FloatBuffer out, ViewLight placed, Vec3 anchor) {
        Light light = placed.light();
        if (light.type() == Light.Type.DIRECTIONAL) {
            put(out, placed.direction().toJoml().negate(), 0);
        } else {
            put(out, placed.position().toJoml().sub(anchor.toJoml()), 1);
        }
        if (light.type() == Light.Type.SPOT) {
            double outer = Math.cos(Math.toRadians(light.outerConeDeg()));
            double fade = Math.max(Math.cos(Math.toRadians(light.innerConeDeg())) - outer, SHARPEST_CONE);
            put(out, placed.direction().toJoml().div(fade), -outer / fade);
        } else {
            put(out, new Vector3d(), 1);
        }

        Double range = light.type() == Light.Type.DIRECTIONAL ? null : light.range();
        put(out, color(light), range == null ? 0 : 1 / range);
    }

    private static Vector3d color(Light light) {
        return new Vector3d(
                        light.color().red(),
                        light.color().green(),
                        light.color().blue())
                .mul(light.intensity());
    }

    private static void put(FloatBuffer out, Vector3d xyz, double w) {
        out.put((float) xyz.x).put((float) xyz.y).put((float) xyz.z).put((float) w);
    }
}
