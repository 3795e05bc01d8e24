package dev.diorama.physics.form;

import com.github.benmanes.caffeine.cache.Caffeine;
import dev.diorama.geometry.math.Boxes;
import dev.diorama.geometry.math.Pose;
import dev.diorama.geometry.math.Poses;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.geometry.mesh.SizedMesh;
import dev.diorama.geometry.rig.MeshPose;
import dev.diorama.guard.BudgetedCache;
import dev.diorama.guard.Limits;
import dev.diorama.guard.Memory;
import dev.diorama.guard.RetainedSize;
import dev.diorama.guard.isolation.Isolation;
import dev.diorama.physics.bullet.DecomposeJob;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.DoubleStream;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** Cuts meshes into convex parts, and remembers the results, since that takes a second or so. */
final class MeshParts {
    /** A closed mesh that fills so much of its hull is taken for convex. */
    private static final double CONVEX = 0.995;

    private static final long CACHE_BYTES = 32 << 20;

    /** It names the meshes by their hashes, so that the cache keeps none alive. */
    private record MemberKey(
            List<String> meshes,
            List<Vec3> scales,
            @Nullable MeshPose pose,
            boolean isHollow,
            Pose.Affine matrix) {
        static MemberKey of(Member member) {
            Geometry geometry = member.geometry();
            return new MemberKey(
                    geometry.surfaces().stream()
                            .map(sized -> sized.mesh().hash())
                            .toList(),
                    geometry.surfaces().stream().map(SizedMesh::scale).toList(),
                    geometry.pose(),
                    geometry.isHollow(),
                    member.matrix());
        }
    }

    private record Key(List<MemberKey> members, int mostParts) {}

    private static final BudgetedCache<Key, ConvexParts> KNOWN =
            new BudgetedCache<>(Caffeine.newBuilder(), CACHE_BYTES);

    private MeshParts() {}

    /** Of the members' surfaces together; null if those have no area. */
    static @Nullable ConvexParts of(List<Member> members, int mostParts, Limits limits) {
        Key key = new Key(members.stream().map(MemberKey::of).toList(), mostParts);
        ConvexParts known = KNOWN.get(key);
        if (known != null) {
            return known;
        }
        ConvexParts made = Memory.scratch(() -> Optional.ofNullable(make(members, mostParts, limits)))
                .orElse(null);
        return made == null ? null : KNOWN.put(key, made, RetainedSize.of(made) + RetainedSize.of(key));
    }

    /** Of what the members' surfaces enclose; null unless all are closed. */
    static @Nullable Moments enclosed(List<Member> members) {
        List<Moments> each =
                members.stream().map(Member::enclosed).filter(Objects::nonNull).toList();
        return each.size() < members.size() ? null : Moments.sum(each);
    }

    private static @Nullable ConvexParts make(List<Member> members, int mostParts, Limits limits) {
        double[] corners = members.stream()
                .flatMapToDouble(member ->
                        DoubleStream.of(member.corners(member.geometry().surfaces())))
                .toArray();
        Piece.Hull whole = hasArea(corners) ? QuickHull.of(corners) : null;
        if (whole == null) {
            return null;
        }
        Moments enclosed = enclosed(members);
        boolean isConvex = members.size() == 1
                && enclosed != null
                && enclosed.volume() > CONVEX * whole.moments().volume();
        List<Piece.Hull> parts = isConvex
                ? List.of()
                : decompose(
                        corners,
                        mostParts,
                        members.stream().allMatch(member -> member.geometry().isHollow()),
                        limits);
        List<Piece.Hull> hulls = parts.isEmpty() ? List.of(whole) : parts;
        return new ConvexParts(
                List.copyOf(hulls),
                enclosed != null
                        ? enclosed
                        : Moments.sum(hulls.stream().map(Piece.Hull::moments).toList()));
    }

    static boolean hasArea(double[] c) {
        for (int at = 0; at < c.length; at += 9) {
            Vector3d one = new Vector3d(c[at + 3] - c[at], c[at + 4] - c[at + 1], c[at + 5] - c[at + 2]);
            Vector3d other = new Vector3d(c[at + 6] - c[at], c[at + 7] - c[at + 1], c[at + 8] - c[at + 2]);
            if (Poses.unit(one).cross(Poses.unit(other)).length() > 1e-9) {
                return true;
            }
        }
        return false;
    }

    private static List<Piece.Hull> decompose(double[] corners, int mostParts, boolean isHollow, Limits limits) {
        double[] box = Boxes.newEmpty();
        for (int at = 0; at < corners.length; at += 3) {
            Boxes.includePoint(box, 0, corners[at], corners[at + 1], corners[at + 2]);
        }
        double size = Math.max(box[3] - box[0], Math.max(box[4] - box[1], box[5] - box[2]));
        ByteBuffer input = ByteBuffer.allocate(Math.multiplyExact(corners.length, Float.BYTES))
                .order(ByteOrder.LITTLE_ENDIAN);
        for (int i = 0; i < corners.length; i++) {
            input.putFloat((float) ((corners[i] - box[i % 3]) / size));
        }
        ByteBuffer output = ByteBuffer.wrap(
                Isolation.run(DecomposeJob.class, "Its mesh", input.flip(), limits, mostParts, isHollow ? 1 : 0));
        List<Piece.Hull> parts = new ArrayList<>();
        while (output.hasRemaining()) {
            double[] points = new double[output.getInt()];
            for (int i = 0; i < points.length; i++) {
                // Voxels stick out, and would lift the body off the floor.
                points[i] = Math.max(box[i % 3], Math.min(box[3 + i % 3], box[i % 3] + size * output.getFloat()));
            }
            Piece.Hull part = DoubleStream.of(points).allMatch(Double::isFinite) ? QuickHull.of(points) : null;
            if (part != null) {
                parts.add(part);
            }
        }
        return parts;
    }
}
