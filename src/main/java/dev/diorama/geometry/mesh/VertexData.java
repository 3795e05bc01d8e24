package dev.diorama.geometry.mesh;

import static java.util.Objects.requireNonNull;

import dev.diorama.geometry.array.ContentHash;
import dev.diorama.geometry.bvh.Bvh;
import dev.diorama.guard.Cached;
import dev.diorama.guard.Memory;
import dev.diorama.guard.RetainedSize;
import java.nio.FloatBuffer;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A mesh's arrays, and what is of use only while they are in memory. */
final class VertexData extends VertexSource {
    final Primitive primitive;
    final double[] positions;
    final int[] indices;
    final float @Nullable [] normals;
    final float @Nullable [] colors;
    final float @Nullable [] uvs;
    final VertexExtras extras;
    final VertexBounds bounds;

    private final @Nullable MeshDigests digests;
    private final Cached<MeshBvh> tree = new Cached<>();

    VertexData(
            Primitive primitive,
            double[] positions,
            int[] indices,
            float @Nullable [] normals,
            float @Nullable [] colors,
            float @Nullable [] uvs,
            VertexExtras extras,
            boolean isHashed,
            @Nullable VertexData earlier) {
        this.primitive = primitive;
        this.positions = positions;
        this.indices = indices;
        this.normals = normals;
        this.colors = colors;
        this.uvs = uvs;
        this.extras = extras;
        this.bounds = new VertexBounds(positions, indices, earlier == null ? null : earlier.bounds);
        this.digests = isHashed
                ? new MeshDigests(earlier == null ? null : earlier.digests, positions, indices, normals, colors, uvs)
                : null;
    }

    String hash() {
        return extras.addTo(requireNonNull(digests).addTo(new ContentHash().add(primitive.corners())))
                .finish();
    }

    Set<Attribute> attributes() {
        Set<Attribute> present = EnumSet.allOf(Attribute.class);
        present.removeIf(attribute -> null
                == switch (attribute) {
                    case NORMALS -> normals;
                    case COLORS -> colors;
                    case UVS -> uvs;
                    case SECOND_UVS -> extras.secondUvs();
                    case TANGENTS -> extras.tangents();
                    case SIZES -> extras.sizes();
                    case RIG -> extras.rig();
                });
        return present;
    }

    @Override
    VertexData get() {
        return this;
    }

    @Override
    VertexData ifLoaded() {
        return this;
    }

    @Override
    void includeIn(double[] box, double[] matrix) {
        FloatBuffer sizes = extras.sizes();
        if (sizes == null) {
            bounds.includeIn(box, matrix);
        } else {
            bounds.includeBallsIn(box, matrix, sizes);
        }
    }

    boolean hasTree() {
        return tree.get() != null;
    }

    @Override
    MeshBvh tree() {
        MeshBvh built = tree.get();
        return built != null ? built : buildTree(null);
    }

    MeshBvh tree(MeshPage.@Nullable Derived stored) {
        MeshBvh built = tree.use();
        if (built == null) {
            built = buildTree(stored);
            tree.use();
        }
        return built;
    }

    private synchronized MeshBvh buildTree(MeshPage.@Nullable Derived stored) {
        MeshBvh built = tree.get();
        if (built == null) {
            built = Memory.scratch(() -> newTree(stored));
            tree.set(built, RetainedSize.of(built.branches));
        }
        return built;
    }

    private MeshBvh newTree(MeshPage.@Nullable Derived stored) {
        Bvh.Layout layout = stored == null ? null : stored.tree();
        MeshBvh built = new MeshBvh(this, layout);
        if (stored != null && layout == null) {
            stored.keepTree(built.branches.layout());
        }
        return built;
    }
}
