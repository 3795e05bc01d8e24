package dev.diorama.render.gpu;

import dev.diorama.geometry.math.Matrices;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.geometry.rig.MeshPose;
import dev.diorama.geometry.rig.Rig;
import dev.diorama.guard.Refusal;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Lays rigs and poses out for deform.glsl. The page's counterpart is rig-textures.js. */
final class RigTextures {
    private RigTextures() {}

    static DataTexture upload(Rig rig, int vertices) {
        DataTexture texture = new DataTexture(TextureUnits.RIG);
        try {
            return texture.store((long) vertices * texelsPerVertex(rig), 4, out -> writeRig(rig, vertices, out));
        } catch (Refusal refusal) {
            texture.delete();
            throw refusal;
        }
    }

    private static void writeRig(Rig rig, int vertices, FloatBuffer out) {
        int stride = 4 * texelsPerVertex(rig);
        IntBuffer joints = rig.joints();
        FloatBuffer weights = rig.weights();
        for (int i = 0; i < vertices * rig.influences(); i++) {
            int influence = i % rig.influences();
            int at = i / rig.influences() * stride + influence / 4 * 8 + influence % 4;
            // A joint with no weight may be any number at all.
            out.put(at, weights.get(i) == 0 ? 0 : (float) joints.get(i)).put(at + 4, weights.get(i));
        }
        for (int target = 0; target < rig.targets().size(); target++) {
            int start = 4 * placeOf(target, rig);
            spread(rig.targets().get(target).positions(), out, start, stride);
            spread(rig.targets().get(target).normals(), out, start + 4, stride);
        }
    }

    private static void spread(@Nullable FloatBuffer vectors, FloatBuffer out, int start, int stride) {
        for (int i = 0; vectors != null && i < vectors.limit(); i++) {
            out.put(start + i / 3 * stride + i % 3, vectors.get(i));
        }
    }

    /** The joints are made to act on positions that are relative to {@code center}, as those on the device are. */
    static void storePose(Rig rig, MeshPose pose, Vec3 center, DataTexture into) {
        DoubleBuffer weights = pose.weights();
        int[] active = IntStream.range(
                        0, Math.min(weights.limit(), rig.targets().size()))
                .filter(target -> weights.get(target) != 0)
                .toArray();
        DoubleBuffer m = pose.joints();
        double[] c = {center.x(), center.y(), center.z()};
        into.store(1L + active.length + 3L * pose.jointCount(), 4, out -> {
            int groups = pose.jointCount() == 0 ? 0 : rig.influences() / 4;
            out.put(new float[] {texelsPerVertex(rig), groups, active.length, 0});
            for (int target : active) {
                out.put(new float[] {placeOf(target, rig), (float) weights.get(target), 0, 0});
            }
            for (int row = 0; row < 3 * pose.jointCount(); row++) {
                int at = row / 3 * Matrices.STRIDE + row % 3;
                out.put((float) m.get(at)).put((float) m.get(at + 3)).put((float) m.get(at + 6));
                out.put((float)
                        (m.get(at) * c[0] + m.get(at + 3) * c[1] + m.get(at + 6) * c[2] + m.get(at + 9) - c[row % 3]));
            }
        });
    }

    private static int placeOf(int target, Rig rig) {
        return rig.influences() / 2 + 2 * target;
    }

    private static int texelsPerVertex(Rig rig) {
        return placeOf(rig.targets().size(), rig);
    }
}
