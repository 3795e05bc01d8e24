package dev.diorama.service.showcase;

import dev.diorama.geometry.math.Vec3;
import dev.diorama.geometry.mesh.MeshSource;
import dev.diorama.material.Color;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.floats.FloatArrayList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects flat-shaded faces into a mesh. Either all have a colour, or none has. */
final class FlatFaces {
    private final DoubleArrayList positions = new DoubleArrayList();
    private final FloatArrayList colors = new FloatArrayList();

    /** A convex face, counter-clockwise from the front. */
    FlatFaces face(@Nullable Color color, Vec3... corners) {
        for (int i = 2; i < corners.length; i++) {
            for (Vec3 corner : List.of(corners[0], corners[i - 1], corners[i])) {
                positions.addElements(positions.size(), new double[] {corner.x(), corner.y(), corner.z()});
                if (color != null) {
                    colors.addElements(
                            colors.size(),
                            new float[] {(float) color.red(), (float) color.green(), (float) color.blue()});
                }
            }
        }
        return this;
    }

    /** Joins rings of equal length, each counter-clockwise from above and lowest first, and closes both ends. */
    FlatFaces loft(List<List<Vec3>> rings) {
        for (int ring = 1; ring < rings.size(); ring++) {
            List<Vec3> below = rings.get(ring - 1);
            List<Vec3> above = rings.get(ring);
            for (int i = 0; i < below.size(); i++) {
                int next = (i + 1) % below.size();
                face(null, below.get(next), above.get(next), above.get(i), below.get(i));
            }
        }
        List<Vec3> bottom = new ArrayList<>(rings.get(0));
        Collections.reverse(bottom);
        return face(null, bottom.toArray(Vec3[]::new))
                .face(null, rings.get(rings.size() - 1).toArray(Vec3[]::new));
    }

    /** Three numbers a corner, and three corners a triangle. */
    double[] positions() {
        return positions.toDoubleArray();
    }

    MeshSource build() {
        return MeshSource.builder()
                .positions(positions())
                .colors(colors.isEmpty() ? null : colors.toFloatArray())
                .flat(true)
                .build();
    }
}
