package dev.diorama.physics.bullet;

import com.jme3.bullet.FillMode;
import dev.diorama.guard.isolation.NativeJob;
import it.unimi.dsi.fastutil.floats.FloatArrayList;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.util.List;
import vhacd4.Vhacd4;
import vhacd4.Vhacd4Hull;
import vhacd4.Vhacd4Parameters;

/**
 * Cuts triangles into convex parts with V-HACD, in a child process. The input is nine floats for each triangle, all from 0
 * to 1. The arguments are the most parts, and 1 for only the surface. The output is, for each part, how many floats its
 * vertices take, and then those.
 */
public final class DecomposeJob implements NativeJob {
    /** The time goes with the voxels, so fewer parts get fewer. */
    private static final int VOXELS_PER_PART = 3000;

    private static final int MOST_SPLITS = 6;
    private static final int VERTICES_PER_PART = 48;

    /** Far finer than the voxels. Vertices in one cell become one, which thins a dense scan. */
    private static final int CELLS = 512;

    @Override
    public byte[] run(int[] arguments, ByteBuffer input) {
        BulletLibrary.load();
        FloatArrayList positions = new FloatArrayList();
        int[] indices = weld(input.asFloatBuffer(), positions);
        if (indices.length == 0) {
            return new byte[0];
        }
        Vhacd4Parameters parameters = new Vhacd4Parameters();
        // With several threads the parts could differ from run to run.
        parameters.setAsync(false);
        parameters.setMaxHulls(arguments[0]);
        parameters.setFillMode(arguments[1] == 1 ? FillMode.SurfaceOnly : FillMode.FloodFill);
        parameters.setVoxelResolution(VOXELS_PER_PART * arguments[0]);
        parameters.setMaxRecursion(MOST_SPLITS);
        parameters.setMaxVerticesPerHull(VERTICES_PER_PART);
        List<float[]> parts;
        try {
            parts = Vhacd4.compute(positions.toFloatArray(), indices, parameters).stream()
                    .map(Vhacd4Hull::clonePositions)
                    .toList();
        } finally {
            Reference.reachabilityFence(parameters);
        }
        ByteBuffer output = ByteBuffer.allocate(
                parts.stream().mapToInt(part -> Float.BYTES * (1 + part.length)).sum());
        for (float[] part : parts) {
            output.putInt(part.length);
            for (float number : part) {
                output.putFloat(number);
            }
        }
        return output.array();
    }

    private static int[] weld(FloatBuffer corners, FloatArrayList positions) {
        Int2IntOpenHashMap vertexOfCell = new Int2IntOpenHashMap();
        IntArrayList indices = new IntArrayList();
        float[] point = new float[3];
        int[] triangle = new int[3];
        while (corners.hasRemaining()) {
            for (int corner = 0; corner < 3; corner++) {
                corners.get(point);
                int cell = 0;
                for (float number : point) {
                    cell = cell * (CELLS + 1) + Math.round(number * CELLS);
                }
                triangle[corner] = vertexOfCell.computeIfAbsent(cell, unseen -> {
                    positions.addElements(positions.size(), point);
                    return positions.size() / 3 - 1;
                });
            }
            if (triangle[0] != triangle[1] && triangle[1] != triangle[2] && triangle[2] != triangle[0]) {
                indices.addElements(indices.size(), triangle);
            }
        }
        return indices.toIntArray();
    }
}
