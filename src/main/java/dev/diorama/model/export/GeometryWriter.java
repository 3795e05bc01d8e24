package dev.diorama.model.export;

import static java.util.Objects.requireNonNull;

import dev.diorama.geometry.math.Vec3;
import dev.diorama.geometry.mesh.Mesh;
import dev.diorama.geometry.rig.MorphTarget;
import dev.diorama.geometry.rig.Rig;
import dev.diorama.model.gltf.GltfCodes;
import dev.diorama.model.gltf.data.GlbBuilder;
import dev.diorama.model.gltf.data.GlbBuilder.Use;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import org.joml.Vector3d;
import tools.jackson.databind.node.ObjectNode;

/** Writes a mesh's vertex data, once however many primitives use it. */
final class GeometryWriter {
    /**
     * A mesh as it is to be written.
     *
     * @param origin is subtracted from its positions
     * @param targets how many morph targets it has to have; those that it lacks move nothing
     */
    record Geometry(Mesh mesh, Vec3 origin, boolean skinned, int targets) {}

    private static final int INFLUENCES_PER_SET = 4;

    private final GlbBuilder glb;
    private final Map<Geometry, ObjectNode> written = new HashMap<>();

    GeometryWriter(GlbBuilder glb) {
        this.glb = glb;
    }

    /** A new primitive, still without a material. */
    ObjectNode primitive(Geometry geometry) {
        return GlbBuilder.object().setAll(written.computeIfAbsent(geometry, this::write));
    }

    private ObjectNode write(Geometry geometry) {
        Mesh mesh = geometry.mesh();
        IntBuffer indices = mesh.indices();
        ObjectNode primitive = GlbBuilder.object()
                .put("mode", GltfCodes.of(mesh.primitive()))
                .put("indices", glb.integers(Use.INDICES, 1, indices.limit(), mesh.vertexCount(), indices::get));
        ObjectNode attributes = attributes(mesh, geometry.origin().toJoml());
        primitive.set("attributes", attributes);
        Rig rig = mesh.extras().rig();
        if (geometry.skinned()) {
            addInfluences(attributes, requireNonNull(rig), mesh.vertexCount());
        }
        for (int i = 0; i < geometry.targets(); i++) {
            MorphTarget target =
                    rig != null && i < rig.targets().size() ? rig.targets().get(i) : new MorphTarget(null, null);
            primitive.withArrayProperty("targets").add(target(target, mesh));
        }
        return primitive;
    }

    private ObjectNode attributes(Mesh mesh, Vector3d origin) {
        int count = mesh.vertexCount();
        DoubleBuffer positions = mesh.positions();
        ObjectNode attributes = GlbBuilder.object()
                .put("POSITION", glb.floats(Use.POSITIONS, 3, count, i -> positions.get(i) - origin.get(i % 3)));
        FloatBuffer normals = mesh.normals();
        FloatBuffer tangents = mesh.extras().tangents();
        FloatBuffer colors = mesh.colors();
        FloatBuffer secondUvs = mesh.extras().secondUvs();
        // The sets are numbered without gaps.
        FloatBuffer uvs = mesh.uvs() != null ? mesh.uvs() : secondUvs;
        if (normals != null) {
            attributes.put("NORMAL", glb.floats(Use.VERTICES, 3, count, i -> unit(normals, i - i % 3, i % 3)));
        }
        if (tangents != null) {
            attributes.put(
                    "TANGENT",
                    glb.floats(
                            Use.VERTICES,
                            4,
                            count,
                            i -> i % 4 < 3 ? unit(tangents, i - i % 4, i % 4) : tangents.get(i) < 0 ? -1 : 1));
        }
        if (colors != null) {
            attributes.put("COLOR_0", glb.floats(Use.VERTICES, 4, count, i -> Math.max(0, Math.min(1, colors.get(i)))));
        }
        if (uvs != null) {
            attributes.put("TEXCOORD_0", glb.floats(Use.VERTICES, 2, count, uvs::get));
        }
        if (secondUvs != null) {
            attributes.put("TEXCOORD_1", glb.floats(Use.VERTICES, 2, count, secondUvs::get));
        }
        return attributes;
    }

    private ObjectNode target(MorphTarget target, Mesh mesh) {
        FloatBuffer positions = target.positions();
        FloatBuffer normals = target.normals();
        ObjectNode json = GlbBuilder.object()
                .put(
                        "POSITION",
                        glb.floats(
                                Use.POSITIONS, 3, mesh.vertexCount(), i -> positions == null ? 0 : positions.get(i)));
        return normals == null || mesh.normals() == null
                ? json
                : json.put("NORMAL", glb.floats(Use.VERTICES, 3, mesh.vertexCount(), normals::get));
    }

    private void addInfluences(ObjectNode attributes, Rig rig, int vertices) {
        int width = rig.influences();
        IntBuffer joints = rig.joints();
        float[] weights = withEachJointOnce(rig);
        for (int set = 0; set < width / INFLUENCES_PER_SET; set++) {
            int first = set * INFLUENCES_PER_SET;
            IntUnaryOperator at = i -> i / INFLUENCES_PER_SET * width + first + i % INFLUENCES_PER_SET;
            attributes.put(
                    "JOINTS_" + set,
                    glb.integers(
                            Use.VERTICES,
                            INFLUENCES_PER_SET,
                            vertices,
                            SkinWriter.MOST_JOINTS,
                            i -> weights[at.applyAsInt(i)] == 0 ? 0 : joints.get(at.applyAsInt(i))));
            attributes.put(
                    "WEIGHTS_" + set,
                    glb.floats(Use.VERTICES, INFLUENCES_PER_SET, vertices, i -> weights[at.applyAsInt(i)]));
        }
    }

    /** The weights, with those of a joint that a vertex names twice added to the first. */
    private static float[] withEachJointOnce(Rig rig) {
        IntBuffer joints = rig.joints();
        float[] weights = new float[joints.limit()];
        rig.weights().get(weights);
        for (int at = 0; at < weights.length; at++) {
            for (int earlier = at - at % rig.influences(); earlier < at && weights[at] > 0; earlier++) {
                if (joints.get(earlier) == joints.get(at) && weights[earlier] > 0) {
                    weights[earlier] += weights[at];
                    weights[at] = 0;
                }
            }
        }
        return weights;
    }

    /** One component of the unit vector along the three numbers at {@code start}, or along Y if they are zero. */
    private static double unit(FloatBuffer vectors, int start, int component) {
        double length = Vector3d.length(vectors.get(start), vectors.get(start + 1), vectors.get(start + 2));
        return length > 0 ? vectors.get(start + component) / length : component == 1 ? 1 : 0;
    }
}
