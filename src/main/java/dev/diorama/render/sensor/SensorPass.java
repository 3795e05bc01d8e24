package dev.diorama.render.sensor;

import static org.lwjgl.opengl.GL33C.*;

import dev.diorama.geometry.math.Vec3;
import dev.diorama.render.dense.DensePass;
import dev.diorama.render.gpu.Batches;
import dev.diorama.render.gpu.Drawer;
import dev.diorama.render.gpu.FrameUniforms;
import dev.diorama.render.gpu.Pass;
import dev.diorama.render.gpu.Tile;
import dev.diorama.render.lens.Sampling;
import dev.diorama.render.lens.Warp;
import dev.diorama.render.sensor.SensorTarget.Output;
import dev.diorama.view.camera.ViewCamera;
import dev.diorama.view.list.DrawList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.joml.Matrix3d;

/** Draws the depths, ids and normals of one list, in the current GL context. */
public final class SensorPass {
    final SensorTarget target;
    private final Drawer drawer;
    private final Supplier<DensePass> densePass;
    private final DrawList list;
    private final Batches batches;
    private final float anchorDepth;
    private final float[] toCamera;

    public SensorPass(
            SensorTarget target, Drawer drawer, Supplier<DensePass> densePass, DrawList list, Batches batches) {
        this.densePass = densePass;
        this.target = target;
        this.drawer = drawer;
        this.list = list;
        this.batches = batches;
        ViewCamera camera = list.camera();
        Vec3 anchor = FrameUniforms.anchor(camera);
        anchorDepth = (float) camera.depthOf(anchor.x(), anchor.y(), anchor.z());
        toCamera =
                camera.view(anchor).scaleLocal(1, -1, -1).get3x3(new Matrix3d()).get(new float[9]);
    }

    /** Its numbers are those of instances, until it is told to identify them. */
    public SensorImage image(Sampling sampling, boolean normals) {
        SensorImage image = new SensorImage(list.camera().width(), list.camera().height(), normals);
        Set<Output> outputs = EnumSet.of(Output.VALUES);
        if (normals) {
            outputs.add(Output.NORMALS);
        }
        if (sampling instanceof Warp) {
            outputs.add(Output.SLOPES);
        }
        forEachTile(outputs, tile -> {
            draw(batches.calls(), tile, normals, sampling instanceof Warp);
            target.read(Output.VALUES, tile.atOrigin(), bytes -> image.setValues(tile, sampling, bytes.asIntBuffer()));
            if (normals) {
                target.read(
                        Output.NORMALS,
                        tile.atOrigin(),
                        bytes -> image.setNormals(tile, sampling, bytes.asFloatBuffer()));
            }
            if (sampling instanceof Warp warp) {
                target.read(
                        Output.SLOPES, tile.atOrigin(), bytes -> image.slideDepths(tile, warp, bytes.asFloatBuffer()));
            }
        });
        return image;
    }

    /** Clears the target and points the view at each tile, before the drawing gets it. */
    void forEachTile(Set<Output> outputs, Consumer<Tile> drawing) {
        List<Tile> tiles =
                Tile.covering(list.camera().drawnWidth(), list.camera().drawnHeight());
        target.prepare(tiles.get(0), outputs);
        for (Tile tile : tiles) {
            drawer.setView(FrameUniforms.toClip(list.camera(), tile), tile.atOrigin());
            target.clear();
            drawing.accept(tile);
        }
    }

    void draw(List<Batches.Batch> calls, Tile tile, boolean normals, boolean slopes) {
        List<Batches.Batch> dense =
                calls.stream().filter(Batches.Batch::isDense).toList();
        if (!dense.isEmpty()) {
            densePass.get().sense(dense, batches, list.camera(), tile, normals, this::setUniforms);
        }
        for (Batches.Batch batch : calls) {
            if (!batch.isDense()) {
                drawer.draw(Pass.SENSOR, batch.state().sensed(normals, slopes), batch, this::setUniforms);
            }
        }
    }

    private void setUniforms(int program) {
        glUniform1f(glGetUniformLocation(program, "anchorDepth"), anchorDepth);
        glUniformMatrix3fv(glGetUniformLocation(program, "toCamera"), false, toCamera);
    }
}
