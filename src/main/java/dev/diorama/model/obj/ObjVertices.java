package dev.diorama.model.obj;

import dev.diorama.guard.Limits;
import dev.diorama.model.Loading;
import dev.diorama.model.Srgb;
import dev.diorama.model.Words;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.floats.FloatArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** The lists of positions, texture coordinates and normals that an OBJ's faces refer to. */
final class ObjVertices {
    static final int NONE = -1;

    private static final int BYTES_PER_ENTRY = 48;

    final DoubleArrayList positions = new DoubleArrayList();
    final FloatArrayList uvs = new FloatArrayList();
    final FloatArrayList normals = new FloatArrayList();

    /** As written, for the positions up to the last that has a colour. NaN stands for none. */
    final FloatArrayList colors = new FloatArrayList();

    /** The sums that stand in for the normals of smooth faces without any. Their indices count down from −2. */
    final DoubleArrayList smoothed = new DoubleArrayList();

    /** For each position, its first vertex in the mesh that used it last. This spares most corners a hash table. */
    final IntArrayList firstVertices = new IntArrayList();

    final Polypaint polypaint;

    private final Long2IntOpenHashMap smoothedByGroup = new Long2IntOpenHashMap();
    private final Loading loading;
    private float brightest;

    ObjVertices(Loading loading) {
        this.loading = loading;
        polypaint = new Polypaint(loading);
    }

    int count() {
        return positions.size() / 3;
    }

    /** After x, y and z comes a weight, which is ignored, or a colour. */
    void readPosition(Words words) {
        loading.reserve(BYTES_PER_ENTRY);
        firstVertices.add(0);
        for (int i = 0; i < 3; i++) {
            positions.add(words.coordinate());
        }
        if (!words.hasWord()) {
            return;
        }
        float red = Limits.usableOrZero(words.number());
        if (!words.hasWord()) {
            return;
        }
        loading.reserve(BYTES_PER_ENTRY + 8L * (positions.size() - colors.size()));
        while (colors.size() < positions.size() - 3) {
            colors.add(Float.NaN);
        }
        for (float channel :
                new float[] {red, Limits.usableOrZero(words.number()), Limits.usableOrZero(words.number())}) {
            colors.add(channel);
            brightest = Math.max(brightest, channel);
        }
    }

    void readUv(Words words) {
        loading.reserve(BYTES_PER_ENTRY);
        uvs.add(Limits.usableOrZero(words.number()));
        uvs.add(1 - (words.hasWord() ? Limits.usableOrZero(words.number()) : 0));
    }

    void readNormal(Words words) {
        loading.reserve(BYTES_PER_ENTRY);
        for (int i = 0; i < 3; i++) {
            normals.add(Limits.usableOrZero(words.number()));
        }
    }

    boolean hasColor(int position) {
        return 3 * position < colors.size() && !Float.isNaN(colors.getFloat(3 * position));
    }

    /** In linear light. Some writers count to 255. */
    float color(int position, int channel) {
        return hasColor(position)
                ? (float) Srgb.toLinear(colors.getFloat(3 * position + channel) / (brightest >= 2 ? 255.0 : 1))
                : 1;
    }

    /** Adds a face to the normal that a smoothing group has at a position, and gives that normal's index. */
    int smooth(int position, int group, Vector3dc area) {
        int index = smoothedByGroup.computeIfAbsent((long) group << 32 | position, key -> {
            loading.reserve(2 * BYTES_PER_ENTRY);
            smoothed.size(smoothed.size() + 3);
            return smoothed.size() / 3 - 1;
        });
        for (int axis = 0; axis < 3; axis++) {
            smoothed.elements()[3 * index + axis] += area.get(axis);
        }
        return -2 - index;
    }

    /** A corner without a normal gets zeros, for which the mesh computes one. */
    void copyNormal(int index, float[] dest, int at) {
        if (index >= 0) {
            normals.getElements(3 * index, dest, at, 3);
        } else if (index != NONE) {
            Vector3d sum = new Vector3d(
                            smoothed.getDouble(3 * (-2 - index)),
                            smoothed.getDouble(3 * (-2 - index) + 1),
                            smoothed.getDouble(3 * (-2 - index) + 2))
                    .normalize();
            for (int axis = 0; axis < 3; axis++) {
                dest[at + axis] = Limits.usableOrZero(sum.get(axis));
            }
        }
    }
}
