package dev.diorama.geometry.rig;

import dev.diorama.geometry.math.Matrices;
import dev.diorama.geometry.polygon.Normals;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Works out where a pose puts a rigged mesh's vertices. */
public final class Deformation {
    public final double[] positions;
    public final float @Nullable [] normals;

    public Deformation(double[] restPositions, float @Nullable [] restNormals, Rig rig, MeshPose pose) {
        positions = restPositions.clone();
        normals = restNormals == null ? null : restNormals.clone();
        for (int i = 0; i < Math.min(pose.weights.length, rig.targets().size()); i++) {
            if (pose.weights[i] != 0) {
                morph(rig.targets().get(i), pose.weights[i]);
            }
        }
        boolean skinned = rig.influences > 0 && pose.jointCount() > 0;
        double[] blend = {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0};
        for (int vertex = 0; vertex < positions.length / 3; vertex++) {
            if (skinned) {
                blend(rig, pose, vertex, blend);
            }
            move(vertex * 3, blend);
        }
    }

    private void morph(MorphTarget target, double weight) {
        for (int i = 0; target.positions != null && i < positions.length; i++) {
            positions[i] += weight * target.positions[i];
        }
        for (int i = 0; target.normals != null && normals != null && i < normals.length; i++) {
            normals[i] += (float) (weight * target.normals[i]);
        }
    }

    private static void blend(Rig rig, MeshPose pose, int vertex, double[] dest) {
        Arrays.fill(dest, 0);
        for (int i = vertex * rig.influences; i < (vertex + 1) * rig.influences; i++) {
            for (int k = 0; rig.weights[i] != 0 && k < Matrices.STRIDE; k++) {
                dest[k] += rig.weights[i] * pose.joints[rig.joints[i] * Matrices.STRIDE + k];
            }
        }
    }

    private void move(int at, double[] m) {
        double x = positions[at];
        double y = positions[at + 1];
        double z = positions[at + 2];
        for (int row = 0; row < 3; row++) {
            positions[at + row] = m[row] * x + m[3 + row] * y + m[6 + row] * z + m[9 + row];
        }
        if (normals != null) {
            x = normals[at];
            y = normals[at + 1];
            z = normals[at + 2];
            Normals.store(
                    m[0] * x + m[3] * y + m[6] * z,
                    m[1] * x + m[4] * y + m[7] * z,
                    m[2] * x + m[5] * y + m[8] * z,
                    normals,
                    at);
        }
    }
}
