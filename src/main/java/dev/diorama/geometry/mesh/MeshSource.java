package dev.diorama.geometry.mesh;

import dev.diorama.geometry.array.NumberArrays;
import dev.diorama.geometry.array.Span;
import dev.diorama.geometry.polygon.EarClipper;
import dev.diorama.geometry.polygon.Normals;
import dev.diorama.guard.Limits;
import dev.diorama.guard.Memory;
import dev.diorama.guard.Refusal;
import dev.diorama.guard.paging.Page;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An immutable, valid mesh as its author wrote it, together with the {@link Mesh} that draws it. */
public final class MeshSource {
    /**
     * What is known of a paged source without its arrays.
     *
     * @param written names its {@link WrittenArrays} by their content
     */
    public record Outline(
            MeshOutline mesh,
            MeshMode mode,
            boolean flat,
            @Nullable Integer activeCount,
            String written,
            long writtenBytes) {}

    private record Paged(Outline outline, Page<WrittenArrays> page) {}

    private final Mesh mesh;
    private final MeshMode mode;
    private final boolean flat;
    private final @Nullable Integer activeCount;

    /** {@link WrittenArrays}, which may change once to {@link Paged}. Both are immutable, so a thread may see either. */
    private Object written;

    private MeshSource(Builder given, Mesh mesh) {
        this.mesh = mesh;
        this.mode = given.mode;
        this.flat = given.flat;
        this.activeCount = given.activeCount;
        this.written = WrittenArrays.of(given.indices, given.normals, given.colors);
    }

    /** A source whose arrays are loaded when they are read. */
    public MeshSource(Outline outline, MeshPage mesh, Page<WrittenArrays> written) {
        this.mesh = new Mesh(mesh);
        this.mode = outline.mode();
        this.flat = outline.flat();
        this.activeCount = outline.activeCount();
        this.written = new Paged(outline, written);
    }

    /** Null unless the source is paged. */
    public @Nullable Outline outline() {
        return written instanceof Paged paged ? paged.outline() : null;
    }

    /** Hands the arrays to the pages of an equal source. */
    public void pageOutLike(MeshSource paged) {
        if (written instanceof WrittenArrays own && paged.written instanceof Paged pages) {
            pages.page().offer(own.lessWhatIsDrawn(mesh.data()));
            mesh.pageOut(paged.mesh.page());
            written = pages;
        }
    }

    /** Whether reading the arrays now would not wait for the store. */
    public boolean isLoaded() {
        return mesh.isLoaded()
                && !(written instanceof Paged paged && paged.page().ifLoaded() == null);
    }

    /** Loads the arrays, and keeps them loaded until the thread's reservation ends. */
    public MeshSource hold() {
        mesh.hold();
        if (written instanceof Paged paged) {
            paged.page().hold();
        }
        return this;
    }

    /** What has to be stored beside the mesh that draws it. */
    public WrittenArrays beyondMesh() {
        return written().lessWhatIsDrawn(mesh.data());
    }

    private WrittenArrays written() {
        Object now = written;
        return now instanceof Paged paged ? paged.page().get() : (WrittenArrays) now;
    }

    /** Whether both are known to be written alike. Nothing is loaded to find out. */
    public boolean isSameAs(MeshSource other) {
        Outline own = outline();
        Outline theirs = other.outline();
        if (!mesh.equals(other.mesh)
                || mode != other.mode
                || flat != other.flat
                || !Objects.equals(activeCount, other.activeCount)) {
            return false;
        }
        if (own != null && theirs != null) {
            return own.written().equals(theirs.written());
        }
        return isLoaded()
                && other.isLoaded()
                && Objects.equals(indices(), other.indices())
                && Objects.equals(normals(), other.normals())
                && Objects.equals(colors(), other.colors());
    }

    public static Builder builder() {
        return new Builder();
    }

    /** A builder that shares this mesh's arrays, and works out again only what follows from a change. */
    public Builder toBuilder() {
        VertexData drawn = mesh.data();
        WrittenArrays arrays = written();
        Builder next = new Builder()
                .mode(mode)
                .positions(drawn.positions)
                .indices(arrays.indices(drawn))
                .normals(arrays.normals(drawn))
                .colors(arrays.colors(drawn))
                .uvs(drawn.uvs)
                .activeCount(activeCount)
                .flat(flat)
                .extras(drawn.extras);
        next.earlier = this;
        return next;
    }

    /** Where each array differs from that of another version. One that this mesh lacks has no span. */
    public record Changes(
            List<Span> positions, List<Span> indices, List<Span> normals, List<Span> colors, List<Span> uvs) {}

    public Changes changesFrom(MeshSource before) {
        Builder was = before.toBuilder();
        Builder now = toBuilder();
        return new Changes(
                differing(was.positions, now.positions),
                differing(was.indices, now.indices),
                differing(was.normals, now.normals),
                differing(was.colors, now.colors),
                differing(was.uvs, now.uvs));
    }

    private static List<Span> differing(@Nullable Object was, @Nullable Object now) {
        return now == null ? List.of() : Span.allDiffering(was, now);
    }

    public MeshMode mode() {
        return mode;
    }

    public boolean flat() {
        return flat;
    }

    public @Nullable Integer activeCount() {
        return activeCount;
    }

    public int vertexCount() {
        return mesh.vertexCount();
    }

    public DoubleBuffer positions() {
        return mesh.positions();
    }

    public @Nullable IntBuffer indices() {
        int[] indices = written().indices(mesh.data());
        return indices == null ? null : IntBuffer.wrap(indices).asReadOnlyBuffer();
    }

    public @Nullable FloatBuffer normals() {
        return NumberArrays.readOnly(written().normals(mesh.data()));
    }

    /** Three or four numbers a vertex, as they were given. */
    public @Nullable FloatBuffer colors() {
        return NumberArrays.readOnly(written().colors(mesh.data()));
    }

    public @Nullable FloatBuffer uvs() {
        return mesh.uvs();
    }

    public Mesh mesh() {
        return mesh;
    }

    /** Collects the fields of a mesh. It starts as an empty list of triangles. */
    public static final class Builder {
        private static final int LONGEST_ARRAY = Integer.MAX_VALUE - 8;

        private MeshMode mode = MeshMode.TRIANGLES;
        public double[] positions = {};
        public int @Nullable [] indices;
        float @Nullable [] normals;
        float @Nullable [] colors;
        float @Nullable [] uvs;

        @Nullable
        Integer activeCount;

        private boolean flat;
        private VertexExtras extras = VertexExtras.NONE;
        private @Nullable MeshSource earlier;

        private Builder() {}

        public Builder mode(MeshMode mode) {
            this.mode = mode;
            return this;
        }

        public Builder positions(double[] positions) {
            this.positions = positions;
            return this;
        }

        public Builder indices(int @Nullable [] indices) {
            this.indices = indices;
            return this;
        }

        public Builder normals(float @Nullable [] normals) {
            this.normals = normals;
            return this;
        }

        /** Linear RGB or RGBA for each vertex. */
        public Builder colors(float @Nullable [] colors) {
            this.colors = colors;
            return this;
        }

        public Builder uvs(float @Nullable [] uvs) {
            this.uvs = uvs;
            return this;
        }

        /** Draws only so many indices, or vertices if there are no indices. */
        public Builder activeCount(@Nullable Integer activeCount) {
            this.activeCount = activeCount;
            return this;
        }

        /** Shades each triangle by its own plane, whether or not normals are given. */
        public Builder flat(boolean flat) {
            this.flat = flat;
            return this;
        }

        public Builder extras(VertexExtras extras) {
            this.extras = extras;
            return this;
        }

        /** Takes the arrays over, or refuses with a pointer to the field at fault. */
        public MeshSource build() {
            return buildWithout(new BitSet());
        }

        /** As {@link #build}, but a mesh of points loses those whose positions are not finite. */
        public MeshSource buildWithoutLostPoints() {
            return buildWithout(isPoints() ? LostPoints.in(positions) : new BitSet());
        }

        public boolean isPoints() {
            return mode == MeshMode.POINTS;
        }

        /** The checks come first, so that a refusal counts the vertices as they were sent. */
        private MeshSource buildWithout(BitSet lost) {
            checkPositions(lost);
            checkAttribute("normals", normals, 3, 3, lost);
            checkAttribute("colors", colors, 3, 4, lost);
            checkAttribute("uvs", uvs, 2, 2, lost);
            checkIndices();
            checkCounts();
            if (!lost.isEmpty()) {
                LostPoints.drop(lost, this);
            }
            return new MeshSource(this, toMesh());
        }

        int vertexCount() {
            return positions.length / 3;
        }

        private int count() {
            return indices == null ? vertexCount() : indices.length;
        }

        private void checkPositions(BitSet lost) {
            if (positions.length % 3 != 0) {
                throw Refusal.invalid("positions needs 3 numbers a vertex, but has " + positions.length + " in all.")
                        .at("/positions");
            }
            for (int i = 0; i < positions.length; i++) {
                if (!Limits.isUsable(positions[i]) && !lost.get(i / 3)) {
                    throw unusable("positions", i, positions[i]);
                }
            }
        }

        private void checkAttribute(String field, float @Nullable [] values, int fewest, int most, BitSet lost) {
            if (values == null) {
                return;
            }
            if (values.length != (long) vertexCount() * fewest && values.length != (long) vertexCount() * most) {
                String each = fewest == most ? String.valueOf(most) : fewest + " or " + most;
                throw Refusal.invalid(field + " needs " + each + " numbers for each of the " + vertexCount()
                                + " vertices, but has " + values.length + " in all.")
                        .at("/" + field);
            }
            for (int i = 0; i < values.length; i++) {
                if (!Limits.isUsable(values[i]) && !lost.get(i / (values.length / vertexCount()))) {
                    throw unusable(field, i, values[i]);
                }
            }
        }

        private static Refusal unusable(String field, int index, double value) {
            return Refusal.invalid(field + "[" + index + "] is " + value + "; it must be a finite number within ±"
                            + Limits.LARGEST_NUMBER + ".")
                    .at("/" + field + "/" + index);
        }

        private void checkIndices() {
            for (int i = 0; indices != null && i < indices.length; i++) {
                if (indices[i] < 0 || indices[i] >= vertexCount()) {
                    throw Refusal.invalid("indices[" + i + "] is " + indices[i] + ", out of range for a mesh of "
                                    + vertexCount() + " vertices.")
                            .at("/indices/" + i);
                }
            }
        }

        private void checkCounts() {
            String counted = indices == null ? "vertices" : "indices";
            // A trail starts with one point.
            if (mode.usable(count()) != count() && mode != MeshMode.LINE_STRIP) {
                throw Refusal.invalid("A mesh in "
                                + mode.name().toLowerCase(Locale.ROOT).replace('_', ' ')
                                + " mode needs " + (mode.isList() ? "a multiple of " : "at least ")
                                + mode.primitive().corners() + " " + counted + ", but has " + count() + ".")
                        .at(indices == null ? "/positions" : "/indices");
            }
            if (activeCount != null && (activeCount < 0 || activeCount > count())) {
                throw Refusal.invalid("activeCount is " + activeCount + "; it must be from 0 to " + count()
                                + ", the number of " + counted + ".")
                        .at("/activeCount");
            }
        }

        private Mesh toMesh() {
            int active = mode.usable(activeCount == null ? count() : activeCount);
            long corners = (long) mode.primitiveCount(active) * mode.primitive().corners();
            if (Math.max(corners, 4L * vertexCount()) > LONGEST_ARRAY) {
                throw Refusal.tooLarge("The mesh is too large to be drawn in one piece; split it.");
            }
            Memory.reserve(workingBytes(active, corners), "Preparing the mesh");
            int[] list = IndexLists.of(mode, positions, indices, active);
            return new Mesh(
                    mode.primitive(),
                    positions,
                    list,
                    drawnNormals(list),
                    rgba(),
                    uvs,
                    extras,
                    null,
                    earlier == null ? null : earlier.mesh);
        }

        private long workingBytes(int active, long corners) {
            boolean triangles = mode.primitive() == Primitive.TRIANGLES;
            long perVertex = (triangles && !flat && normals == null ? 3L * Double.BYTES : 0)
                    + ((triangles ? !flat : normals != null) ? 3 * Float.BYTES : 0)
                    + (colors == null ? 0 : 4 * Float.BYTES)
                    + 1;
            long perIndex = mode == MeshMode.POLYGON ? EarClipper.BYTES_PER_CORNER : Integer.BYTES;
            return perVertex * vertexCount() + perIndex * active + (mode.isList() ? 0 : corners * Integer.BYTES);
        }

        private float @Nullable [] drawnNormals(int[] list) {
            if (mode.primitive() != Primitive.TRIANGLES) {
                return normals == null ? null : Normals.unit(normals);
            }
            if (flat) {
                return null;
            }
            if (normals != null) {
                return Normals.unit(normals, positions, list);
            }
            return earlier != null && !earlier.written().hasNormals()
                    ? earlier.mesh.smoothNormalsOf(positions, list)
                    : Normals.smooth(positions, list);
        }

        private float @Nullable [] rgba() {
            if (colors == null || colors.length == 4 * vertexCount()) {
                return colors;
            }
            float[] rgba = new float[4 * vertexCount()];
            for (int vertex = 0; vertex < vertexCount(); vertex++) {
                System.arraycopy(colors, 3 * vertex, rgba, 4 * vertex, 3);
                rgba[4 * vertex + 3] = 1;
            }
            return rgba;
        }
    }
}
