package dev.diorama.navigation.search;

import dev.diorama.geometry.array.ContentHash;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.geometry.mesh.Mesh;
import dev.diorama.geometry.mesh.Primitive;
import dev.diorama.geometry.mesh.VertexExtras;
import dev.diorama.guard.Memory;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.function.IntPredicate;

/** Makes triangles, facing up, of the squares that have a free centre at each corner. Each patch makes those that start in it. */
public final class Triangulation {
    /** Starts the name of every mesh that it makes. */
    public static final String NAME_PREFIX = "navmesh-";

    /** In the lists as they grow, and in the mesh. */
    private static final int BYTES_PER_QUAD = 400;

    private static final int[] CORNERS = {0, 2, 1, 1, 2, 3};
    private static final int[] MIRRORED_CORNERS = {0, 1, 2, 1, 3, 2};

    private final NavMesh mesh;
    private final DoubleArrayList positions = new DoubleArrayList();
    private final IntArrayList indices = new IntArrayList();

    public Triangulation(NavMesh mesh) {
        this.mesh = mesh;
    }

    public void addTile(long x, long z) {
        mesh.patchesOf(x, z).forEach(patch -> new Cover(patch).addAll());
    }

    public Mesh finish() {
        double[] points = positions.toDoubleArray();
        int[] corners = indices.toIntArray();
        String name = NAME_PREFIX + new ContentHash().add(points).add(corners).finish();
        return new Mesh(Primitive.TRIANGLES, points, corners, null, null, null, VertexExtras.NONE, name, null);
    }

    /** One patch and the centres just beyond its two far sides, counted from its corner. */
    private final class Cover {
        private final Patch patch;
        private final int width;
        private final int depth;

        /** Levels, or NaN where a centre is not free. Both end with the one beyond the corner. */
        private final double[] beyondX;

        private final double[] beyondZ;

        Cover(Patch patch) {
            this.patch = patch;
            width = (int) (patch.maxX - patch.minX + 1);
            depth = (int) (patch.maxZ - patch.minZ + 1);
            beyondX = new double[depth + 1];
            beyondZ = new double[width + 1];
            Arrays.setAll(beyondX, z -> levelBeyond(width, z));
            Arrays.setAll(beyondZ, x -> levelBeyond(x, depth));
        }

        private double levelBeyond(int x, int z) {
            mesh.deadline.step();
            double atX = (double) (patch.minX + x);
            double atZ = (double) (patch.minZ + z);
            return new Cursor(patch.under(new Vec3(atX, 0, atZ))).levelAt(atX, atZ);
        }

        private double level(int x, int z) {
            return x == width ? beyondX[z] : z == depth ? beyondZ[x] : patch.level(patch.minX + x, patch.minZ + z);
        }

        private boolean isFree(int x, int z) {
            return !Double.isNaN(level(x, z) + level(x + 1, z) + level(x, z + 1) + level(x + 1, z + 1));
        }

        void addAll() {
            int toX = Arrays.stream(beyondX, 0, depth).anyMatch(Double::isNaN) ? width - 1 : width;
            int toZ = Arrays.stream(beyondZ, 0, toX + 1).anyMatch(Double::isNaN) ? depth - 1 : depth;
            add(0, 0, toX, toZ);
            for (int[] run = {0, 0}; toX < width && nextRun(run, depth, z -> isFree(width - 1, z)); ) {
                add(width - 1, run[0], width, run[1]);
            }
            for (int[] run = {0, 0}; toZ < depth && nextRun(run, toX, x -> isFree(x, depth - 1)); ) {
                add(run[0], depth - 1, run[1], depth);
            }
        }

        private static boolean nextRun(int[] run, int end, IntPredicate isFree) {
            run[0] = run[1];
            while (run[0] < end && !isFree.test(run[0])) {
                run[0]++;
            }
            run[1] = run[0];
            while (run[1] < end && isFree.test(run[1])) {
                run[1]++;
            }
            return run[1] > run[0];
        }

        /** As one quad if that fits the ground, and else split where it fits worst. */
        private void add(int x0, int z0, int x1, int z1) {
            if (x0 == x1 || z0 == z1) {
                return;
            }
            mesh.deadline.step();
            double tolerance = Draping.TOLERANCE * mesh.grid.levelsPerCell;
            double worst = tolerance;
            int splitX = -1;
            int splitZ = -1;
            for (int z = z0; z <= z1; z++) {
                // Within a flat patch, only the centres beside those beyond can show a bend.
                boolean skips = patch.rectangle.isFlat() && z < depth - 1;
                for (int x = x0; x <= x1; x = skips ? Math.max(x + 1, width - 1) : x + 1) {
                    double alongX = bend(level(x0, z), level(x, z), level(x1, z), x - x0, x1 - x0);
                    double alongZ = bend(level(x, z0), level(x, z), level(x, z1), z - z0, z1 - z0);
                    if (Math.max(alongX, alongZ) > worst) {
                        worst = Math.max(alongX, alongZ);
                        splitX = alongX >= alongZ ? x : -1;
                        splitZ = alongX >= alongZ ? -1 : z;
                    }
                }
            }
            double twist = Math.abs(level(x0, z0) - level(x1, z0) - level(x0, z1) + level(x1, z1)) / 4;
            if (worst == tolerance && twist > tolerance && x1 - x0 + z1 - z0 > 2) {
                splitX = x1 - x0 >= z1 - z0 ? (x0 + x1) / 2 : -1;
                splitZ = (z0 + z1) / 2;
            }
            if (splitX >= 0) {
                add(x0, z0, splitX, z1);
                add(splitX, z0, x1, z1);
            } else if (splitZ >= 0) {
                add(x0, z0, x1, splitZ);
                add(x0, splitZ, x1, z1);
            } else {
                addQuad(x0, z0, x1, z1);
            }
        }

        private static double bend(double first, double middle, double last, int steps, int allSteps) {
            return Math.abs(first + (last - first) * steps / allSteps - middle);
        }

        private void addQuad(int x0, int z0, int x1, int z1) {
            Memory.reserve(BYTES_PER_QUAD, "Holding the walkable surface");
            for (int corner : mesh.grid.isMirrored() ? MIRRORED_CORNERS : CORNERS) {
                indices.add(positions.size() / 3 + corner);
            }
            for (int corner = 0; corner < 4; corner++) {
                int x = corner % 2 == 0 ? x0 : x1;
                int z = corner < 2 ? z0 : z1;
                Vec3 point = mesh.grid.toWorld((double) (patch.minX + x), level(x, z), (double) (patch.minZ + z));
                positions.addElements(positions.size(), new double[] {point.x(), point.y(), point.z()});
            }
        }
    }
}
