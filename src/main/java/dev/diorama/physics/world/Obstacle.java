package dev.diorama.physics.world;

import static java.util.Objects.requireNonNull;

import dev.diorama.geometry.bvh.Bvh;
import dev.diorama.geometry.math.Affine;
import dev.diorama.geometry.math.Boxes;
import dev.diorama.geometry.math.Matrices;
import dev.diorama.geometry.math.Pose;
import dev.diorama.geometry.math.Poses;
import dev.diorama.geometry.mesh.MeshBvh;
import dev.diorama.guard.Refusal;
import dev.diorama.physics.bullet.Space;
import dev.diorama.physics.capture.BodySpec;
import dev.diorama.physics.capture.ObstacleSpec;
import dev.diorama.physics.capture.Regions;
import dev.diorama.physics.form.Frame;
import dev.diorama.physics.form.Geometry;
import dev.diorama.physics.form.Piece;
import dev.diorama.physics.form.ShapeParts;
import it.unimi.dsi.fastutil.floats.FloatArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import org.joml.Matrix4d;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** One node's firm geometry in Bullet. Of a mesh, that has only the patches which lie near a body. */
final class Obstacle {
    private static final int TRIANGLES_PER_PATCH = 1024;
    private static final int BYTES_PER_TRIANGLE = 320;
    private static final int BYTES_PER_OBJECT = 4096;
    private static final double LARGEST = 1e8;

    /** What a write moves further than this in a second has not moved, but jumped. */
    private static final double FASTEST = 20;

    /** A write that follows no other is carried out in this time. */
    private static final double LONE_WRITE_SECONDS = 0.25;

    private static final double LONGEST_WRITE_GAP = 0.5;

    /** So that it is still under way when the next write of a series comes a little late. */
    private static final double WRITE_GAP_SLACK = 1.5;

    /** A branch of one surface's BVH. */
    private record PatchKey(int tile, int surface, int branch) {}

    private record Patch(@Nullable BulletBody rigid, int triangles) {}

    final KinematicMover mover;

    /** Half of its thinnest part. */
    final double halfThickness;

    private final Space space;
    private final Pose.Affine stretch;
    private final Geometry geometry;
    private final @Nullable BulletBody solid;
    private final Map<PatchKey, Patch> patches = new LinkedHashMap<>();
    private ObstacleSpec spec;
    private double writtenAt = Double.NEGATIVE_INFINITY;
    private long bytes = BYTES_PER_OBJECT;

    Obstacle(Space space, ObstacleSpec spec) {
        if (Boxes.girth(spec.box(), 0) > LARGEST) {
            throw Refusal.invalid("Node " + Refusal.quote(spec.name())
                    + " is over 100,000 km across, which is too large for a body to meet. Give it the role 'visual'.");
        }
        Frame frame = Frame.of(spec.world());
        this.space = space;
        this.spec = spec;
        this.mover = new KinematicMover(frame);
        this.stretch = frame.stretchOf(spec.world());
        this.geometry = Poses.isSingular(stretch.toMatrix()) ? spec.geometry().asMeshes() : spec.geometry();
        List<Piece> pieces = geometry.shape() == null
                ? List.of()
                : ShapeParts.firm(geometry.shape(), geometry.up(), stretch.toMatrix());
        this.halfThickness = !hasMeshes()
                ? pieces.stream().mapToDouble(Piece::innerRadius).min().orElse(0)
                : 0;
        this.solid = pieces.isEmpty()
                ? null
                : add(Hulls.of(pieces, pieces.get(0).frame()), pieces.get(0).frame());
    }

    double[] box() {
        return spec.box();
    }

    boolean hasMeshes() {
        return !geometry.surfaces().isEmpty() || geometry.tiled() != null;
    }

    long bytes() {
        return bytes;
    }

    boolean standsAs(ObstacleSpec other) {
        return spec.world().equals(other.world(), 0) && isAlike(other);
    }

    private boolean isAlike(ObstacleSpec other) {
        return spec.geometry().equals(other.geometry())
                && spec.link() == other.link()
                && spec.name().equals(other.name());
    }

    /** How long the move that a write makes at this time should take. */
    double noteWrite(double now, double shortest) {
        double gap = now - writtenAt;
        writtenAt = now;
        return gap > LONGEST_WRITE_GAP ? LONE_WRITE_SECONDS : WRITE_GAP_SLACK * Math.max(gap, shortest);
    }

    /** Returns false if it cannot glide there, and so must be replaced. */
    boolean glideTo(ObstacleSpec other, double seconds) {
        Frame target = Frame.of(other.world());
        double distance = requireNonNull(Boxes.toAabb(spec.box(), 0))
                .center()
                .toJoml()
                .distance(requireNonNull(Boxes.toAabb(other.box(), 0)).center().toJoml());
        Matrix4d before = stretch.toMatrix();
        if (!isAlike(other)
                || distance > FASTEST * seconds
                || !before.equals(
                        target.stretchOf(other.world()).toMatrix(),
                        1e-9 * Affine.largestStretch(Matrices.pack(before)))) {
            return false;
        }
        spec = other;
        mover.aim(target, seconds);
        return true;
    }

    /** Adds the patches within the regions, and with {@code dropsRest} removes the others. {@code beforeEach} may refuse. */
    void cover(Regions regions, boolean dropsRest, LongConsumer beforeEach) {
        Set<PatchKey> near = new HashSet<>();
        for (ObstacleMesh surface : ObstacleMesh.near(regions, geometry, spec.world())) {
            cover(surface, regions, near, beforeEach);
        }
        if (dropsRest) {
            dropPatches(key -> !near.contains(key));
        }
    }

    private void cover(ObstacleMesh surface, Regions regions, Set<PatchKey> near, LongConsumer beforeEach) {
        MeshBvh tree = MeshBvh.of(surface.mesh(), geometry.pose());
        double[] world = surface.under(spec.world());
        double[] box = new double[Boxes.STRIDE];
        for (IntArrayList waiting = IntArrayList.of(Bvh.ROOT); !waiting.isEmpty(); ) {
            int branch = waiting.popInt();
            tree.box(branch, world, box);
            if (!regions.touch(box)) {
                continue;
            }
            int count = end(tree.branches, branch) - start(tree.branches, branch);
            PatchKey key = new PatchKey(surface.tile(), surface.index(), branch);
            if (count > TRIANGLES_PER_PATCH) {
                waiting.add(tree.branches.first(branch));
                waiting.add(tree.branches.first(branch) + 1);
            } else if (near.add(key) && !patches.containsKey(key)) {
                beforeEach.accept(bytesOf(count));
                patches.put(key, new Patch(patch(tree, branch, surface.under(stretch.toMatrix())), count));
                bytes += bytesOf(count);
            }
        }
    }

    void remove() {
        dropPatches(key -> true);
        drop(solid);
    }

    private void dropPatches(Predicate<PatchKey> which) {
        for (PatchKey key : patches.keySet().stream().filter(which).toList()) {
            Patch patch = requireNonNull(patches.remove(key));
            bytes -= bytesOf(patch.triangles());
            drop(patch.rigid());
        }
    }

    private void drop(@Nullable BulletBody rigid) {
        if (rigid != null) {
            mover.remove(rigid);
            space.removeCollisionObject(rigid);
        }
    }

    /** Its floats are measured from its own middle. Null if none of its triangles has an area. */
    private @Nullable BulletBody patch(MeshBvh tree, int branch, double[] matrix) {
        double[] box = new double[Boxes.STRIDE];
        tree.box(branch, matrix, box);
        Vector3d middle = requireNonNull(Boxes.toAabb(box, 0)).center().toJoml();
        FloatArrayList all = new FloatArrayList();
        IntArrayList items = new IntArrayList();
        double[] corners = new double[9];
        float[] c = new float[9];
        for (int at = start(tree.branches, branch), end = end(tree.branches, branch); at < end; at++) {
            tree.corners(tree.branches.item(at), matrix, corners);
            for (int i = 0; i < 9; i++) {
                c[i] = (float) (corners[i] - middle.get(i % 3));
            }
            if (new Vector3d(c[3] - c[0], c[4] - c[1], c[5] - c[2])
                            .cross(c[6] - c[0], c[7] - c[1], c[8] - c[2])
                            .lengthSquared()
                    > 1e-40) {
                all.addElements(all.size(), c);
                items.add(tree.branches.item(at));
            }
        }
        if (items.isEmpty()) {
            return null;
        }
        BulletBody rigid =
                add(Hulls.single(BulletShapes.triangles(all.toFloatArray())), new Frame(middle, new Quaterniond()));
        rigid.edges = new InternalEdges(tree, matrix, items.toIntArray(), Boxes.girth(box, 0), mover);
        return rigid;
    }

    private BulletBody add(Hulls hulls, Frame offset) {
        BulletBody rigid = new BulletBody(
                BulletBody.Tag.of(spec.name(), spec.link(), BodySpec.NONE, hulls),
                hulls.shape(),
                0,
                mover.frame().place(offset));
        space.addCollisionObject(rigid);
        mover.add(rigid, offset);
        return rigid;
    }

    private static long bytesOf(int triangles) {
        return BYTES_PER_OBJECT + (long) triangles * BYTES_PER_TRIANGLE;
    }

    /** A branch's items lie in one run, from its first leaf to its last. */
    private static int start(Bvh tree, int branch) {
        return tree.isLeaf(branch) ? tree.first(branch) : start(tree, tree.first(branch));
    }

    private static int end(Bvh tree, int branch) {
        return tree.isLeaf(branch) ? tree.end(branch) : end(tree, tree.first(branch) + 1);
    }
}
