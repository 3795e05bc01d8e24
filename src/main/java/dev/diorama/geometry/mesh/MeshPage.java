package dev.diorama.geometry.mesh;

import dev.diorama.geometry.bvh.Bvh;
import dev.diorama.geometry.math.Aabb;
import dev.diorama.geometry.math.Boxes;
import dev.diorama.geometry.math.Matrices;
import dev.diorama.guard.paging.Deferral;
import dev.diorama.guard.paging.Page;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.doubles.DoubleList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The arrays of a mesh that can be loaded again. Equal meshes may share one. */
public final class MeshPage extends VertexSource {
    /** The store's place for what is slow to work out from one mesh. */
    public interface Derived {
        /** Null if none is kept. */
        Bvh.@Nullable Layout tree();

        /** It does not wait. */
        void keepTree(Bvh.Layout layout);

        /** The levels that are kept, or else those that {@code maker} gives. Their meshes are paged. */
        List<MeshLevels.Level> levels(Supplier<List<MeshLevels.Level>> maker);
    }

    /** A quarter turn that is given as a quaternion leaves this much in a matrix where it should have 0. */
    private static final double ROUNDING = 1e-14;

    private record Placed(String mesh, DoubleList matrix) {}

    /** Transient, so that it does not count as memory of the mesh. */
    final transient @Nullable Derived derived;

    private final MeshOutline outline;
    private final Page<VertexData> page;

    /** {@code loader} gives a mesh that fits the outline. Its arrays have been reserved by then. */
    public MeshPage(MeshOutline outline, Supplier<Mesh> loader, @Nullable Derived derived) {
        this.outline = outline;
        this.derived = derived;
        this.page = new Page<>(
                outline.hash(), outline.arrayBytes(), () -> loader.get().data());
    }

    public MeshOutline outline() {
        return outline;
    }

    /** See {@link Page#request}. */
    public CompletableFuture<?> request() {
        return page.request();
    }

    public void evict() {
        page.evict();
    }

    void offer(VertexData data) {
        if (page.ifLoaded() == null) {
            page.offer(data);
        }
    }

    void hold() {
        page.hold();
    }

    @Override
    VertexData get() {
        return page.get();
    }

    @Override
    @Nullable
    VertexData ifLoaded() {
        return page.ifLoaded();
    }

    @Override
    MeshBvh tree() {
        return get().tree(derived);
    }

    /** The vertices are needed only if the matrix turns the mesh's box off the axes. */
    @Override
    void includeIn(double[] box, double[] matrix) {
        Aabb bounds = outline.bounds();
        if (bounds == null) {
            return;
        }
        double[] outer = new double[Boxes.STRIDE];
        double[] inner = new double[Boxes.STRIDE];
        if (enclose(bounds, matrix, outer, inner) && !Attribute.SIZES.isIn(outline.attributes())) {
            Boxes.include(box, 0, outer, 0);
            return;
        }
        double[] kept = Arrays.copyOf(matrix, Matrices.STRIDE);
        double[] exact = Deferral.resultOf(
                new Placed(outline.hash(), DoubleArrayList.wrap(kept)), double[].class, ifLoaded() != null, () -> {
                    double[] found = Boxes.newEmpty();
                    get().includeIn(found, kept);
                    return found;
                });
        // A box that is too small hides no other mesh from a search for bounds, so one run finds all that are needed.
        Boxes.include(box, 0, exact != null ? exact : inner, 0);
    }

    /**
     * Writes a box that holds the vertices, and one that they reach or pass, since each face of {@code bounds} touches one.
     * Returns whether the two are the same.
     */
    private static boolean enclose(Aabb bounds, double[] m, double[] outer, double[] inner) {
        double[] local = Boxes.of(bounds.min(), bounds.max());
        boolean isTight = true;
        for (int row = 0; row < 3; row++) {
            double low = 0;
            double high = 0;
            double longest = 0;
            for (int axis = 0; axis < 3; axis++) {
                double from = m[axis * 3 + row] * local[axis];
                double to = m[axis * 3 + row] * local[axis + 3];
                low += Math.min(from, to);
                high += Math.max(from, to);
                longest = Math.max(longest, Math.abs(to - from));
            }
            double doubt = Math.max(0, Math.min(high - low - longest, (high - low) / 2));
            isTight &= doubt <= ROUNDING * Math.max(Math.abs(low), Math.abs(high));
            outer[row] = low + m[9 + row];
            outer[row + 3] = high + m[9 + row];
            inner[row] = low + doubt + m[9 + row];
            inner[row + 3] = Math.max(inner[row], high - doubt + m[9 + row]);
        }
        return isTight;
    }
}
