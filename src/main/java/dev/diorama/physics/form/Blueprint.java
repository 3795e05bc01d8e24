package dev.diorama.physics.form;

import dev.diorama.geometry.math.Pose;
import dev.diorama.geometry.math.Poses;
import dev.diorama.geometry.shape.Shape;
import dev.diorama.guard.Limits;
import dev.diorama.guard.Memory;
import dev.diorama.guard.Refusal;
import dev.diorama.scene.body.RigidBody;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.joml.Matrix4d;

/**
 * All that decides a body's {@link Form}. Bodies with equal ones share it.
 *
 * @param stretch what the world matrix of the body's node does beside moving and turning it
 */
public record Blueprint(List<Member> members, Pose.Affine stretch, RigidBody.Collider collider) {
    /** With more meshes or pieces than these, the body's triangles are cut up together. */
    private static final int MOST_MESHES = 16;

    private static final int MOST_PIECES = 256;

    private static final int PARTS_PER_MESH = 32;
    private static final int PARTS_OF_ALL_MESHES = 128;
    private static final int PARTS_OF_WHOLE = 64;
    private static final Pose.Affine IN_PLACE = Pose.Affine.of(new Matrix4d());

    /** Refuses what cannot be a body. {@code checkTime} runs between the long steps. */
    public Form build(Limits limits, Runnable checkTime) {
        if (Poses.isSingular(stretch.toMatrix())) {
            throw Refusal.invalid(
                    "It is collapsed by a scale of zero, its own or an ancestor's, so it cannot be a body.");
        }
        List<Member> solid = members.stream()
                .filter(member -> member.geometry().hasSurface()
                        && !Poses.isSingular(member.matrix().toMatrix()))
                .toList();
        List<ConvexParts> parts = Memory.scratch(() ->
                collider == RigidBody.Collider.HULL || solid.isEmpty() ? hull(solid) : parts(solid, limits, checkTime));
        ConvexParts whole = parts.isEmpty() ? null : ConvexParts.union(parts).under(stretch.toMatrix());
        if (whole == null || whole.pieces().isEmpty()) {
            throw Refusal.invalid("Its geometry is degenerate: it has no area, so it cannot be a body.");
        }
        return new Form(whole);
    }

    private List<ConvexParts> parts(List<Member> solid, Limits limits, Runnable checkTime) {
        List<ConvexParts> parts = shapes(solid);
        List<Member> meshes = solid.stream()
                .filter(member -> !member.geometry().surfaces().isEmpty())
                .toList();
        if (meshes.size() > MOST_MESHES
                || parts.stream().mapToInt(one -> one.pieces().size()).sum() > MOST_PIECES) {
            List<Member> drawn = solid.stream()
                    .map(member -> new Member(member.geometry().asMeshes(), member.matrix()))
                    .toList();
            return Stream.ofNullable(MeshParts.of(drawn, PARTS_OF_WHOLE, limits))
                    .toList();
        }
        for (Member member : meshes) {
            checkTime.run();
            // In the mesh's own space, so that all its users share the parts.
            ConvexParts own = MeshParts.of(
                    List.of(new Member(member.geometry(), IN_PLACE)),
                    Math.min(PARTS_PER_MESH, PARTS_OF_ALL_MESHES / meshes.size()),
                    limits);
            if (own != null) {
                parts.add(own.under(member.matrix().toMatrix()));
            }
        }
        return parts;
    }

    private List<ConvexParts> shapes(List<Member> solid) {
        List<ConvexParts> parts = new ArrayList<>();
        for (Member member : solid) {
            Shape shape = member.geometry().shape();
            if (shape != null) {
                Matrix4d matrix = member.matrix().toMatrix();
                double upScale = stretch.toMatrix()
                        .mulAffine(matrix)
                        .transformDirection(member.geometry().up().up().toJoml())
                        .length();
                parts.add(ShapeParts.of(shape, member.geometry().up(), ShapeParts.SHEET / upScale)
                        .under(matrix));
            }
        }
        return parts;
    }

    /** Points and lines count only in a body that has nothing else. */
    private List<ConvexParts> hull(List<Member> solid) {
        List<ConvexParts> shapes = shapes(solid);
        List<Member> meshes = solid.stream()
                .filter(member -> !member.geometry().surfaces().isEmpty())
                .toList();
        Stream<double[]> ofShapes = shapes.stream()
                .flatMap(shape -> shape.pieces().stream())
                .map(piece -> ConvexParts.pointsUnder(piece, new Matrix4d()));
        Stream<double[]> ofMeshes = solid.isEmpty()
                ? members.stream()
                        .filter(member -> !member.geometry().hasSurface())
                        .map(member -> member.corners(member.geometry().meshes()))
                : meshes.stream()
                        .map(member -> member.corners(member.geometry().surfaces()))
                        .filter(MeshParts::hasArea);
        Piece.Hull hull = QuickHull.of(Stream.concat(ofShapes, ofMeshes)
                .flatMapToDouble(DoubleStream::of)
                .toArray());
        if (hull == null) {
            return List.of();
        }
        List<Moments> exact = Stream.concat(
                        shapes.stream().map(ConvexParts::moments),
                        meshes.stream().map(Member::enclosed).filter(Objects::nonNull))
                .toList();
        boolean isClosed = !exact.isEmpty() && exact.size() == shapes.size() + meshes.size();
        return List.of(new ConvexParts(List.of(hull), isClosed ? Moments.sum(exact) : hull.moments()));
    }
}
