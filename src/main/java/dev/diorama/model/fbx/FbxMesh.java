package dev.diorama.model.fbx;

import dev.diorama.geometry.math.Poses;
import dev.diorama.model.Loading;
import dev.diorama.model.Srgb;
import dev.diorama.model.gltf.data.GlbBuilder;
import dev.diorama.model.gltf.data.GlbBuilder.Use;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.joml.Matrix3d;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import tools.jackson.databind.node.ObjectNode;

/** Writes the pieces of a geometry as glTF primitives, in the space of a node. */
final class FbxMesh {
    private final FbxGeometry geometry;
    private final Matrix4d toNode;
    private final Matrix3d normalsToNode;
    private final List<FbxMorphs.Shape> shapes;
    private final GlbBuilder glb;
    private final Loading loading;

    FbxMesh(FbxGeometry geometry, Matrix4d toNode, List<FbxMorphs.Shape> shapes, GlbBuilder glb, Loading loading) {
        this.geometry = geometry;
        this.toNode = toNode;
        this.shapes = shapes;
        this.glb = glb;
        this.loading = loading;
        normalsToNode = toNode.normal(new Matrix3d());
    }

    ObjectNode primitive(FbxGeometry.Piece piece, boolean textured) {
        int count = piece.points.size();
        int corners = piece.kind.corners();
        boolean mirrored = corners == 3 && toNode.determinant3x3() < 0;
        loading.count(4L * piece.indices.size() + (36L + 8L * geometry.uvs.size()) * count);
        ObjectNode primitive = GlbBuilder.object()
                .put("mode", corners == 3 ? 4 : corners - 1)
                .put(
                        "indices",
                        glb.integers(
                                Use.INDICES,
                                1,
                                piece.indices.size(),
                                count,
                                i -> piece.indices.getInt(mirrored ? i + 2 - 2 * (i % 3) : i)));
        ObjectNode attributes = primitive.putObject("attributes");
        attributes.put(
                "POSITION",
                vectors(count, v -> toNode.transformPosition(vector(geometry.positions, piece.points.getInt(v)))));
        FbxLayer normals = geometry.normals;
        IntFunction<Vector3d> normal = v -> normals == null
                ? new Vector3d()
                : new Vector3d(piece.get(normals, v, 0, 0), piece.get(normals, v, 1, 0), piece.get(normals, v, 2, 0));
        boolean smooth = normals != null && corners == 3 && !Poses.isSingular(toNode);
        if (smooth) {
            attributes.put("NORMAL", vectors(count, v -> unitInNode(normal.apply(v))));
        }
        for (int set = 0; set < geometry.uvs.size(); set++) {
            FbxLayer uvs = geometry.uvs.get(set);
            attributes.put(
                    "TEXCOORD_" + set,
                    glb.floats(
                            Use.VERTICES,
                            2,
                            count,
                            i -> i % 2 == 0 ? piece.get(uvs, i / 2, 0, 0) : 1 - piece.get(uvs, i / 2, 1, 0)));
        }
        FbxLayer colors = geometry.colors;
        // Exporters fill a colour set that was never painted with black, which would blot out the texture.
        if (colors != null
                && !(textured
                        && IntStream.range(0, 3 * count).allMatch(i -> piece.get(colors, i / 3, i % 3, 1) == 0))) {
            attributes.put(
                    "COLOR_0",
                    glb.floats(Use.VERTICES, 3, count, i -> Srgb.toLinear(piece.get(colors, i / 3, i % 3, 1))));
        }
        for (FbxMorphs.Shape shape : shapes) {
            putTarget(primitive.withArrayProperty("targets").addObject(), piece, shape, smooth, normal);
        }
        return primitive;
    }

    /** A shape lists only the control points that it moves. */
    private void putTarget(
            ObjectNode target,
            FbxGeometry.Piece piece,
            FbxMorphs.Shape shape,
            boolean smooth,
            IntFunction<Vector3d> normal) {
        int count = piece.points.size();
        double[] points = shape.source().get("Indexes").numbers();
        double[] offsets = shape.source().get("Vertices").numbers();
        double[] bends = shape.source().get("Normals").numbers();
        loading.count(200 + 24L * count + points.length);
        Int2IntMap places = new Int2IntOpenHashMap();
        places.defaultReturnValue(-1);
        for (int i = 0; i < points.length; i++) {
            places.put((int) points[i], i);
        }
        target.put("POSITION", vectors(count, v -> {
            int place = places.get(piece.points.getInt(v));
            double share = place >= 0 && shape.mask().length == points.length ? shape.mask()[place] / 100 : 1;
            return toNode.transformDirection(vector(offsets, place).mul(share));
        }));
        if (smooth && Arrays.stream(bends).anyMatch(bend -> bend != 0)) {
            target.put(
                    "NORMAL",
                    vectors(
                            count,
                            v -> unitInNode(vector(bends, places.get(piece.points.getInt(v)))
                                            .add(normal.apply(v)))
                                    .sub(unitInNode(normal.apply(v)))));
        }
    }

    private Vector3d unitInNode(Vector3d normal) {
        return Poses.unit(normal.mul(normalsToNode));
    }

    private int vectors(int count, IntFunction<Vector3d> ofVertex) {
        Vector3d current = new Vector3d();
        // The numbers are asked for in order.
        return glb.floats(
                Use.VERTICES, 3, count, i -> (i % 3 == 0 ? current.set(ofVertex.apply(i / 3)) : current).get(i % 3));
    }

    /** Zero if there is none at that place. */
    private static Vector3d vector(double[] numbers, int place) {
        return place < 0 || place >= numbers.length / 3
                ? new Vector3d()
                : new Vector3d(numbers[3 * place], numbers[3 * place + 1], numbers[3 * place + 2]);
    }
}
