package dev.diorama.geometry.mesh;

import static java.util.Objects.requireNonNull;

import dev.diorama.geometry.array.ContentHash;
import dev.diorama.geometry.array.NumberArrays;
import dev.diorama.geometry.array.Span;
import dev.diorama.geometry.math.Aabb;
import dev.diorama.geometry.math.Boxes;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.geometry.polygon.Normals;
import dev.diorama.geometry.rig.Deformation;
import dev.diorama.geometry.rig.MeshPose;
import dev.diorama.geometry.rig.Rig;
import dev.diorama.geometry.rig.RigBounds;
import dev.diorama.guard.Cached;
import dev.diorama.guard.HeapSizes;
import dev.diorama.guard.Memory;
import dev.diorama.guard.RetainedSize;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Immutable geometry, ready to draw: an indexed list of points, lines or triangles. Two meshes with the same content
 * are equal. {@link MeshSource} checks what callers give and makes one of these.
 *
 * <p>Triangles without normals are shaded flat; points and lines without normals are unlit.
 *
 * <p>A mesh may be paged. Then a read of its arrays may wait for the store, and so is not for use under a scene's lock.
 */
public final class Mesh {
    private static final long BYTES_OF_STORED_LEVELS = 8 << 10;

    private final Primitive primitive;
    private final int vertexCount;
    private final int primitiveCount;
    private final int attributes;
    private final @Nullable Aabb bounds;
    private final double largestSize;
    private final String hash;
    private final Cached<MeshLevels> levels = new Cached<>();

    /** It may change once, to a page of the same data. Both kinds are immutable, so a thread may see either. */
    private VertexSource vertices;

    // Worked out when first asked for. Threads that race find the same values.
    private volatile @Nullable RigBounds rigBounds;

    private volatile double radius = -1;

    /** Takes the arrays over; they must be consistent, and nobody may change them afterwards. */
    public Mesh(
            Primitive primitive,
            double[] positions,
            int[] indices,
            float @Nullable [] normals,
            float @Nullable [] colors,
            float @Nullable [] uvs,
            VertexExtras extras) {
        this(primitive, positions, indices, normals, colors, uvs, extras, null, null);
    }

    /**
     * @param name in place of a hash of the arrays, for a mesh that follows from another
     * @param earlier a version that is likely to have most in common with this one, which saves work and changes nothing
     */
    public Mesh(
            Primitive primitive,
            double[] positions,
            int[] indices,
            float @Nullable [] normals,
            float @Nullable [] colors,
            float @Nullable [] uvs,
            VertexExtras extras,
            @Nullable String name,
            @Nullable Mesh earlier) {
        VertexData data = new VertexData(
                primitive,
                positions,
                indices,
                normals,
                colors,
                uvs,
                extras,
                name == null,
                earlier == null ? null : earlier.data());
        this.vertices = data;
        this.primitive = primitive;
        this.vertexCount = positions.length / 3;
        this.primitiveCount = indices.length / primitive.corners();
        this.attributes = Attribute.bitsOf(data.attributes());
        this.bounds = data.bounds.whole();
        this.largestSize = extras.largestSize();
        this.hash = name != null ? name : data.hash();
    }

    /** A mesh whose arrays are loaded when they are read. */
    public Mesh(MeshPage page) {
        MeshOutline outline = page.outline();
        this.vertices = page;
        this.primitive = outline.primitive();
        this.vertexCount = outline.vertexCount();
        this.primitiveCount = outline.primitiveCount();
        this.attributes = outline.attributes();
        this.bounds = outline.bounds();
        this.largestSize = outline.largestSize();
        this.hash = outline.hash();
        this.rigBounds = outline.rigBounds();
        this.radius = outline.radius();
    }

    /** What is known of the mesh without its arrays. */
    public MeshOutline outline() {
        return vertices instanceof MeshPage page
                ? page.outline()
                : new MeshOutline(
                        hash,
                        primitive,
                        vertexCount,
                        primitiveCount,
                        attributes,
                        bounds,
                        radius(),
                        largestSize,
                        rigBytes(),
                        has(Attribute.RIG) ? rigBounds() : null);
    }

    /** Hands the arrays to a page, which can load them again. */
    public void pageOut(MeshPage page) {
        if (vertices instanceof VertexData data) {
            radius = page.outline().radius();
            rigBounds = page.outline().rigBounds();
            page.offer(data);
            vertices = page;
        }
    }

    public boolean isPaged() {
        return vertices instanceof MeshPage;
    }

    /** Whether reading the arrays now would not wait for the store. */
    public boolean isLoaded() {
        return vertices.ifLoaded() != null;
    }

    /** Loads the arrays, and keeps them loaded until the thread's reservation ends. */
    public void hold() {
        if (vertices instanceof MeshPage page) {
            page.hold();
        }
    }

    /** Loads the arrays, which may be evicted again. */
    public Mesh load() {
        data();
        return this;
    }

    /** About what the arrays take in the heap. It does not load them. */
    public long arrayBytes() {
        return vertices instanceof MeshPage page
                ? page.outline().arrayBytes()
                : MeshOutline.arrayBytes(vertexCount, (long) primitiveCount * primitive.corners(), attributes)
                        + rigBytes();
    }

    private long rigBytes() {
        Rig rig = extras().rig();
        return rig == null ? 0 : RetainedSize.of(rig);
    }

    MeshPage page() {
        return (MeshPage) vertices;
    }

    VertexData data() {
        return vertices.get();
    }

    /** It does not load the arrays. */
    public boolean has(Attribute attribute) {
        return attribute.isIn(attributes);
    }

    /** What {@link Normals#smooth} gives for a later version, if that is where this mesh's own normals came from. */
    float[] smoothNormalsOf(double[] newPositions, int[] triangles) {
        VertexData was = data();
        return was.normals != null
                        && new Span(0, was.indices.length).isAlikeIn(was.indices, triangles)
                        && was.positions.length <= newPositions.length
                ? Normals.smoothAgain(
                        newPositions,
                        triangles,
                        was.normals,
                        Span.differing(was.positions, newPositions),
                        was.indices.length)
                : Normals.smooth(newPositions, triangles);
    }

    public Primitive primitive() {
        return primitive;
    }

    public int vertexCount() {
        return vertexCount;
    }

    /** How many points, lines or triangles are drawn. */
    public int primitiveCount() {
        return primitiveCount;
    }

    /** Three numbers a vertex. They are doubles, since they may be map coordinates. */
    public DoubleBuffer positions() {
        return DoubleBuffer.wrap(data().positions).asReadOnlyBuffer();
    }

    public IntBuffer indices() {
        return IntBuffer.wrap(data().indices).asReadOnlyBuffer();
    }

    /** Three numbers a vertex. */
    public @Nullable FloatBuffer normals() {
        return has(Attribute.NORMALS) ? NumberArrays.readOnly(data().normals) : null;
    }

    /** Linear red, green, blue and alpha for each vertex. */
    public @Nullable FloatBuffer colors() {
        return has(Attribute.COLORS) ? NumberArrays.readOnly(data().colors) : null;
    }

    /** Two numbers a vertex; (0, 0) is the top left of an image, as in glTF. */
    public @Nullable FloatBuffer uvs() {
        return has(Attribute.UVS) ? NumberArrays.readOnly(data().uvs) : null;
    }

    public VertexExtras extras() {
        return (attributes & Attribute.OF_EXTRAS) == 0 ? VertexExtras.NONE : data().extras;
    }

    /** The plain mesh that a pose makes of this one. Its tangents stay as they were. */
    public Mesh deformed(MeshPose pose) {
        if (!has(Attribute.RIG)) {
            return this;
        }
        VertexData rest = data();
        Memory.reserve(deformedBytes(), "Posing a mesh");
        Deformation moved = new Deformation(rest.positions, rest.normals, requireNonNull(rest.extras.rig()), pose);
        String name = new ContentHash()
                .add(hash.chars().toArray())
                .add(pose.joints)
                .add(pose.weights)
                .finish();
        return new Mesh(
                primitive,
                moved.positions,
                rest.indices,
                moved.normals,
                rest.colors,
                rest.uvs,
                rest.extras.withoutRig(),
                name,
                null);
    }

    /** What {@link #deformed} does not share with this mesh. */
    public long deformedBytes() {
        return HeapSizes.ofArray(3L * Double.BYTES * vertexCount)
                + (has(Attribute.NORMALS) ? HeapSizes.ofArray(3L * Float.BYTES * vertexCount) : 0);
    }

    /** The positions of {@link #deformed}, for less work. */
    public DoubleBuffer positionsIn(MeshPose pose) {
        Rig rig = extras().rig();
        return rig == null
                ? positions()
                : DoubleBuffer.wrap(new Deformation(data().positions, null, rig, pose).positions);
    }

    /** The box around the vertices in use, or null if nothing is drawn. */
    public @Nullable Aabb bounds() {
        return bounds;
    }

    /** A box around all that is drawn of the mesh in a pose, the squares of particles included. It need not be tight. */
    public @Nullable Aabb reach(@Nullable MeshPose pose) {
        Aabb box = bounds != null && pose != null && has(Attribute.RIG)
                ? rigBounds().in(pose)
                : bounds;
        return box == null ? null : box.grown(largestSize * Math.sqrt(0.5));
    }

    private RigBounds rigBounds() {
        RigBounds known = rigBounds;
        if (known == null) {
            known = new RigBounds(data().positions, requireNonNull(extras().rig()));
            rigBounds = known;
        }
        return known;
    }

    /** How far the farthest vertex in use lies from the centre of {@link #bounds}. */
    public double radius() {
        Aabb box = bounds();
        if (radius < 0 && box != null) {
            radius = data().bounds.farthestFrom(box.center());
        }
        return Math.max(radius, 0);
    }

    /** Grows a packed box (see {@link Boxes}) to hold exactly the vertices in use under a packed matrix. */
    public void includeIn(double[] box, double[] matrix) {
        vertices.includeIn(box, matrix);
    }

    public String hash() {
        return hash;
    }

    /** The tree that queries search. The first to ask builds it, or is refused if it would not fit in memory. */
    public MeshBvh tree() {
        return vertices.tree();
    }

    /** Whether {@link #tree} would answer at once. */
    public boolean hasTree() {
        VertexData data = vertices.ifLoaded();
        return data != null && data.hasTree();
    }

    /** The first to ask sets off their making. */
    public MeshLevels levels() {
        MeshLevels known = levels.get();
        if (known == null) {
            // The levels together are no larger than the mesh.
            known = levels.set(MeshLevels.of(this), derived() == null ? arrayBytes() : BYTES_OF_STORED_LEVELS);
        }
        return known;
    }

    List<MeshLevels.Level> makeLevels() {
        MeshPage.Derived stored = derived();
        return stored == null ? Simplifier.levelsOf(this) : stored.levels(() -> Simplifier.levelsOf(this));
    }

    private MeshPage.@Nullable Derived derived() {
        return vertices instanceof MeshPage page ? page.derived : null;
    }

    /** Other triangles over the same vertices, less the vertices that they leave unused. */
    Mesh withOnly(IntBuffer triangles, String name) {
        VertexData all = data();
        int[] renumbered = new int[vertexCount()];
        Arrays.fill(renumbered, -1);
        IntArrayList used = new IntArrayList();
        int[] corners = new int[triangles.remaining()];
        for (int i = 0; i < corners.length; i++) {
            int vertex = triangles.get();
            if (renumbered[vertex] < 0) {
                renumbered[vertex] = used.size();
                used.add(vertex);
            }
            corners[i] = renumbered[vertex];
        }
        int[] kept = used.toIntArray();
        double[] places = new double[3 * kept.length];
        Arrays.setAll(places, i -> all.positions[3 * kept[i / 3] + i % 3]);
        return new Mesh(
                primitive,
                places,
                corners,
                pick(all.normals, 3, kept),
                pick(all.colors, 4, kept),
                pick(all.uvs, 2, kept),
                all.extras.withOnly(kept),
                name,
                null);
    }

    static float @Nullable [] pick(float @Nullable [] values, int size, int[] vertices) {
        if (values == null) {
            return null;
        }
        float[] picked = new float[size * vertices.length];
        for (int i = 0; i < vertices.length; i++) {
            System.arraycopy(values, size * vertices[i], picked, size * i, size);
        }
        return picked;
    }

    /** A copy stretched along its axes by positive factors. */
    Mesh scaled(Vec3 scale) {
        double[] factors = {scale.x(), scale.y(), scale.z()};
        VertexData unit = data();
        double[] stretched = new double[unit.positions.length];
        for (int i = 0; i < stretched.length; i++) {
            stretched[i] = unit.positions[i] * factors[i % 3];
        }
        return new Mesh(
                primitive,
                stretched,
                unit.indices,
                unit.normals == null ? null : tilt(unit.normals, scale),
                unit.colors,
                unit.uvs,
                unit.extras);
    }

    private static float[] tilt(float[] normals, Vec3 scale) {
        float[] tilted = new float[normals.length];
        for (int i = 0; i < normals.length; i += 3) {
            double x = normals[i] / scale.x();
            double y = normals[i + 1] / scale.y();
            double z = normals[i + 2] / scale.z();
            double length = Math.max(Math.sqrt(x * x + y * y + z * z), Double.MIN_NORMAL);
            tilted[i] = (float) (x / length);
            tilted[i + 1] = (float) (y / length);
            tilted[i + 2] = (float) (z / length);
        }
        return tilted;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Mesh mesh && hash.equals(mesh.hash);
    }

    @Override
    public int hashCode() {
        return hash.hashCode();
    }
}
