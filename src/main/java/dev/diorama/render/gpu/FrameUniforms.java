package dev.diorama.render.gpu;

import dev.diorama.geometry.math.Plane;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.render.light.LampTable;
import dev.diorama.render.light.ShadowAtlas;
import dev.diorama.scene.component.Display;
import dev.diorama.view.camera.ViewCamera;
import dev.diorama.view.camera.ViewRequest;
import dev.diorama.view.list.DrawList;
import dev.diorama.view.list.Shadow;
import dev.diorama.view.list.ViewLight;
import java.nio.FloatBuffer;
import java.util.List;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.joml.Vector3d;

/** The values of the uniform block in frame.glsl. The page's counterpart is frame-uniforms.js. */
public final class FrameUniforms {
    private static final int CASCADE_TEXELS = 16 + Shadow.MOST_CASCADES * 16;
    private static final int VIEWPORT = CASCADE_TEXELS + 4 * 4;
    private static final int FLOATS = CASCADE_TEXELS + 10 * 4 + ViewRequest.MAX_CLIP_PLANES * 4;

    private final FloatBuffer out = FloatBuffer.allocate(FLOATS);

    public FrameUniforms(DrawList list, Batches batches) {
        ViewCamera camera = list.camera();
        Display display = list.display();
        List<ViewLight> lights = list.lighting().lights();
        int main = list.lighting().main();
        Vec3 anchor = anchor(camera);
        List<ShadowAtlas.Cell> cascades = batches.atlas().cascades();
        for (int i = 0; i < cascades.size(); i++) {
            out.put(16 * (1 + i), cascades.get(i).toTexture(anchor).get(new float[16]));
            out.put(CASCADE_TEXELS + i, (float) cascades.get(i).texel());
        }
        out.position(CASCADE_TEXELS + 4);
        put(new Vector3d(), camera.pixelRatio());
        put(camera.back().toJoml(), camera.isOrthographic() ? 0 : 1);
        put(display.up().up().toJoml(), list.lighting().ambient());
        put(new Vector3d(0, 0, pixelHeight(camera)), display.exposure());
        put(new Vector3d(display.toneMapping() == Display.ToneMapping.NEUTRAL ? 1 : 0, lights.size(), main), 0);
        put(
                main < 0
                        ? camera.back().toJoml()
                        : lights.get(main).direction().toJoml().negate(),
                cascades.size());
        put(main < 0 ? new Vector3d() : LampTable.color(lights.get(main).light()), camera.near());
        put(batches.lamps().origin.toJoml().sub(anchor.toJoml()), camera.drawnHeight());
        put(batches.lamps().slicesPerMetre.toJoml(), 0);
        for (Plane plane : list.clip()) {
            put(plane.normal().toJoml(), plane.normal().toJoml().dot(anchor.toJoml()) - plane.offset());
        }
    }

    /** The point that the GPU's positions are relative to. A parallel view's eye may be anywhere, so not that. */
    public static Vec3 anchor(ViewCamera camera) {
        return camera.isOrthographic() ? camera.target() : camera.eye();
    }

    /** From positions relative to the anchor to a tile's clip space. */
    public static Matrix4d toClip(ViewCamera camera, Tile tile) {
        return tile.crop(camera.drawnWidth(), camera.drawnHeight())
                .mul(camera.projection())
                .mul(camera.view(anchor(camera)));
    }

    /** A matrix for positions in the world, as one for positions relative to the anchor. */
    public static Matrix4d fromAnchor(Matrix4dc fromWorld, ViewCamera camera) {
        return fromWorld.translate(anchor(camera).toJoml(), new Matrix4d());
    }

    /** In metres, where clip w is 1. */
    static double pixelHeight(ViewCamera camera) {
        return 2 / (camera.projection().m11() * camera.drawnHeight());
    }

    /** The values for one pass. {@code toClip} has OpenGL's usual depths, from −1 at the near plane. */
    float[] of(Matrix4dc toClip, int width, int height) {
        new Matrix4d().translation(0, 0, 0.5).scale(1, 1, -0.5).mul(toClip).get(out.array());
        return out.put(VIEWPORT, width).put(VIEWPORT + 1, height).array();
    }

    private void put(Vector3d xyz, double w) {
        out.put((float) xyz.x).put((float) xyz.y).put((float) xyz.z).put((float) w);
    }
}
