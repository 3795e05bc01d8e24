package dev.diorama.geometry.mesh;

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
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/**
 * Immutable geometry, ready to draw: an indexed list of points, lines or triangles. Two meshes with the same content
 * are equal. {@link MeshSource} checks what callers give and makes one of these.
 *
 * <p>Triangles without normals are shaded flat; points and lines without normals are unlit.
 */
public final class Mesh {
    private final Primitive primitive;
    private final double[] positions;
    private final int[] indices;
    private final float @Nullable [] normals;
    private final float @Nullable [] colors;
    private final float @Nullable [] uvs;
    private final VertexExtras extras;
    private final VertexBounds vertexBounds;
    private final @Nullable MeshDigests digests;
    private final String hash;
    private final Cached<MeshBvh> tree = new Cached<>();
    private final Cached<MeshLevels> levels = new Cached<>();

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
        this.primitive = primitive;
        this.positions = positions;
        this.indices = indices;
        this.normals = normals;
        this.colors = colors;
        this.uvs = uvs;
        this.vertexBounds = new VertexBounds(positions, indices, earlier == null ? null : earlier.vertexBounds);
        this.extras = extras;
        if (name != null) {
            this.digests = null;
            this.hash = name;
        } else {
            this.digests =
                    new MeshDigests(earlier == null ? null : earlier.digests, positions, indices, normals, colors, uvs);
            this.hash = extras.addTo(digests.addTo(new ContentHash().add(primitive.corners())))
                    .finish();
        }
    }

    /** What {@link Normals#smooth} gives for a later version, if that is where this mesh's own normals came from. */
    float[] smoothNormalsOf(double[] newPositions, int[] triangles) {
        return normals != null
                        && new Span(0, indices.length).isAlikeIn(indices, triangles)
                        && positions.length <= newPositions.length
                ? Normals.smoothAgain(
                        newPositions, triangles, normals, Span.differing(positions, newPositions), indices.length)
                : Normals.smooth(newPositions, triangles);
    }

    public Primitive primitive() {
        return primitive;
    }

    public int vertexCount() {
        return positions.length / 3;
    }

    /** How many points, lines or triangles are drawn. */
    public int primitiveCount() {
        return indices.length / primitive.corners();
    }

    /** Three numbers a vertex. They are doubles, since they may be map coordinates. */
    public DoubleBuffer positions() {
        return DoubleBuffer.wrap(positions).asReadOnlyBuffer();
    }

    public IntBuffer indices() {
        return IntBuffer.wrap(indices).asReadOnlyBuffer();
    }

    /** Three numbers a vertex. */
    public @Nullable FloatBuffer normals() {
        return NumberArrays.readOnly(normals);
    }

    /** Linear red, green, blue and alpha for each vertex. */
    public @Nullable FloatBuffer colors() {
        return NumberArrays.readOnly(colors);
    }

    /** Two numbers a vertex; (0, 0) is the top left of an image, as in glTF. */
    public @Nullable FloatBuffer uvs() {
        return NumberArrays.readOnly(uvs);
    }

    public VertexExtras extras() {
        return extras;
    }

    /** The plain mesh that a pose makes of this one. Its tangents stay as they were. */
    public Mesh deformed(MeshPose pose) {
        Rig rig = extras.rig();
        if (rig == null) {
            return this;
        }
        Memory.reserve(deformedBytes(), "Posing a mesh");
        Deformation moved = new Deformation(positions, normals, rig, pose);
        String name = new ContentHash()
                .add(hash.chars().toArray())
                .add(pose.joints)
                .add(pose.weights)
                .finish();
        return new Mesh(
                primitive, moved.positions, indices, moved.normals, colors, uvs, extras.withoutRig(), name, null);
    }

    /** What {@link #deformed} does not share with this mesh. */
    public long deformedBytes() {
        return HeapSizes.of(positions) + HeapSizes.of(normals);
    }

    /** The positions of {@link #deformed}, for less work. */
    public DoubleBuffer positionsIn(MeshPose pose) {
        Rig rig = extras.rig();
        return rig == null ? positions() : DoubleBuffer.wrap(new Deformation(positions, null, rig, pose).positions);
    }

    /** The box around the vertices in use, or null if nothing is drawn. */
    public @Nullable Aabb bounds() {
        return vertexBounds.whole();
    }

    /** A box around all that is drawn of the mesh in a pose, the squares of particles included. It need not be tight. */
    public @Nullable Aabb reach(@Nullable MeshPose pose) {
        Aabb box = bounds();
        Rig rig = extras.rig();
        if (box != null && rig != null && pose != null) {
            RigBounds known = rigBounds;
            if (known == null) {
                known = new RigBounds(positions, rig);
                rigBounds = known;
            }
            box = known.in(pose);
        }
        return box == null ? null : box.grown(extras.largestSize() * Math.sqrt(0.5));
    }

    /** How far the farthest vertex in use lies from the centre of {@link #bounds}. */
    public double radius() {
        Aabb box = bounds();
        if (radius < 0 && box != null) {
            Vector3d center = box.center().toJoml();
            radius = Math.sqrt(Arrays.stream(indices)
                    .mapToDouble(
                            i -> center.distanceSquared(positions[3 * i], positions[3 * i + 1], positions[3 * i + 2]))
                    .max()
                    .orElse(0));
        }
        return Math.max(radius, 0);
    }

    /** Grows a packed box (see {@link Boxes}) to hold exactly the vertices in use under a packed matrix. */
    public void includeIn(double[] box, double[] matrix) {
        FloatBuffer sizes = extras.sizes();
        if (sizes == null) {
            vertexBounds.includeIn(box, matrix);
        } else {
            vertexBounds.includeBallsIn(box, matrix, sizes);
        }
    }

    public String hash() {
        return hash;
    }

    /** The tree that queries search. The first to ask builds it, or is refused if it would not fit in memory. */
    public MeshBvh tree() {
        MeshBvh built = tree.get();
        return built != null ? built : buildTree();
    }

    public boolean hasTree() {
        return tree.get() != null;
    }

    private synchronized MeshBvh buildTree() {
        MeshBvh built = tree.get();
        if (built == null) {
            built = Memory.scratch(() -> newTree(null));
            tree.set(built, RetainedSize.of(built.branches));
        }
        return built;
    }

    MeshBvh newTree(@Nullable MeshBvh like) {
        return new MeshBvh(this, positions, indices, like);
    }

    /** The first to ask sets off their making. */
    public MeshLevels levels() {
        MeshLevels known = levels.get();
        if (known == null) {
            // The levels together are no larger than the mesh.
            known = levels.set(MeshLevels.of(this), RetainedSize.of(this));
        }
        return known;
    }

    /** Other triangles over the same vertices, less the vertices that they leave unused. */
    Mesh withOnly(IntBuffer triangles, String name) {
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
        Arrays.setAll(places, i -> positions[3 * kept[i / 3] + i % 3]);
        return new Mesh(
                primitive,
                places,
                corners,
                pick(normals, 3, kept),
                pick(colors, 4, kept),
                pick(uvs, 2, kept),
                extras.withOnly(kept),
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
        double[] stretched = new double[positions.length];
        for (int i = 0; i < stretched.length; i++) {
            stretched[i] = positions[i] * factors[i % 3];
        }
        return new Mesh(
                primitive, stretched, indices, normals == null ? null : tilt(normals, scale), colors, uvs, extras);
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
