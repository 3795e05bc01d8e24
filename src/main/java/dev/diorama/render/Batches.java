package dev.diorama.render;

import dev.diorama.geometry.Matrices;
import dev.diorama.geometry.Primitive;
import dev.diorama.geometry.Vec3;
import dev.diorama.guard.Memory;
import dev.diorama.material.Color;
import dev.diorama.material.Material;
import dev.diorama.scene.Part;
import dev.diorama.view.DrawItems;
import dev.diorama.view.DrawList;
import dev.diorama.view.DrawOrder;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A draw list as draw calls, with the attributes that instance.glsl reads. Making it takes no GL.
 *
 * @param instances {@link #VECTORS} times four floats for each item, in the order of the calls
 */
record Batches(List<Batch> calls, FloatBuffer instances) {
    static final int VECTORS = 6;
    static final int INSTANCE_BYTES = VECTORS * 4 * Float.BYTES;

    /** A determinant this small a share of the columns' lengths is rounding noise on a flattened matrix. */
    private static final double FLAT = 1e-6;

    /** One draw call: the indices of its items in the list. */
    record Batch(DrawState state, IntList items) {}

    static Batches of(DrawList list) {
        DrawItems items = list.items();
        Memory.require((long) items.size() * INSTANCE_BYTES, "Drawing the scene");
        List<Batch> calls = group(list);
        FloatBuffer instances = FloatBuffer.allocate(items.size() * VECTORS * 4);
        Vec3 anchor = FrameUniforms.anchor(list.camera());
        double[] matrix = new double[Matrices.STRIDE];
        for (Batch batch : calls) {
            Vec3 center = MeshArrays.center(batch.state.mesh());
            for (int i = 0; i < batch.items.size(); i++) {
                int item = batch.items.getInt(i);
                items.meshMatrix(item, matrix, 0);
                putRow(instances, matrix, 0, center, anchor.x());
                putRow(instances, matrix, 1, center, anchor.y());
                putRow(instances, matrix, 2, center, anchor.z());
                putMaterial(instances, items.part(item).material(), batch.state.drawnAs());
                instances.put(mirrors(matrix) ? -1 : 1);
            }
        }
        return new Batches(calls, instances.flip());
    }

    /** Opaque items join any call with their state. Blended ones keep their order, so they can only join the last. */
    private static List<Batch> group(DrawList list) {
        List<Batch> calls = new ArrayList<>();
        Map<DrawState, Batch> opaque = new HashMap<>();
        double[] matrix = new double[Matrices.STRIDE];
        Batch batch = null;
        for (int item : DrawOrder.of(list)) {
            Part part = list.items().part(item);
            if (part.geometry().mesh().primitiveCount() == 0) {
                continue;
            }
            list.items().meshMatrix(item, matrix, 0);
            DrawState state = DrawState.of(part.geometry().mesh(), part.material(), mirrors(matrix));
            if (batch == null || !batch.state.equals(state)) {
                batch = state.isBlended()
                        ? append(calls, state)
                        : opaque.computeIfAbsent(state, unseen -> append(calls, unseen));
            }
            batch.items.add(item);
        }
        return calls;
    }

    private static Batch append(List<Batch> calls, DrawState state) {
        Batch batch = new Batch(state, new IntArrayList());
        calls.add(batch);
        return batch;
    }

    private static void putRow(FloatBuffer out, double[] m, int row, Vec3 center, double anchor) {
        double translation =
                m[row] * center.x() + m[3 + row] * center.y() + m[6 + row] * center.z() + m[9 + row] - anchor;
        out.put((float) m[row]).put((float) m[3 + row]).put((float) m[6 + row]).put((float) translation);
    }

    private static void putMaterial(FloatBuffer out, Material material, Primitive drawnAs) {
        putColor(out, material.color(), material.color().alpha() * material.opacity());
        putColor(out, material.unlit() ? Color.BLACK : material.emissive(), material.alphaCutoff());
        out.put((float) material.metallic()).put((float) material.roughness());
        out.put((float) (drawnAs == Primitive.POINTS ? material.pointSize() : material.lineWidth()));
    }

    private static void putColor(FloatBuffer out, Color color, double fourth) {
        out.put((float) color.red()).put((float) color.green()).put((float) color.blue());
        out.put((float) fourth);
    }

    private static boolean mirrors(double[] m) {
        double determinant = m[0] * (m[4] * m[8] - m[5] * m[7])
                + m[1] * (m[5] * m[6] - m[3] * m[8])
                + m[2] * (m[3] * m[7] - m[4] * m[6]);
        return determinant < 0 && -determinant > FLAT * length(m, 0) * length(m, 3) * length(m, 6);
    }

    private static double length(double[] m, int at) {
        return Math.sqrt(m[at] * m[at] + m[at + 1] * m[at + 1] + m[at + 2] * m[at + 2]);
    }
}
