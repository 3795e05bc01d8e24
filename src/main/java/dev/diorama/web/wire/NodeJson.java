package dev.diorama.web.wire;

import static com.fasterxml.jackson.annotation.JsonInclude.Include.ALWAYS;
import static dev.diorama.scene.SceneGraph.NONE;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonRawValue;
import dev.diorama.geometry.Aabb;
import dev.diorama.geometry.Pose;
import dev.diorama.geometry.Quat;
import dev.diorama.geometry.Vec3;
import dev.diorama.material.Color;
import dev.diorama.material.MaterialOverride;
import dev.diorama.scene.Components;
import dev.diorama.scene.Light;
import dev.diorama.scene.MeshRef;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.WorldPose;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.joml.Matrix4dc;
import org.jspecify.annotations.Nullable;

/** A node in an answer: what was written, and what follows from it. */
public record NodeJson(
        String id,
        @JsonInclude(ALWAYS) @Nullable String parent,
        @Nullable String name,
        @Nullable List<String> tags,
        @JsonRawValue @Nullable String data,
        @Nullable Vec3 position,
        @Nullable Quat rotation,
        @Nullable Vec3 scale,
        @Nullable Matrix4dc matrix,
        boolean visible,
        @Nullable String cull,
        @Nullable Map<String, Object> mesh,
        @Nullable MaterialFields material,
        @Nullable CameraJson camera,
        @Nullable LightFields light,
        @Nullable ModelFields model,
        @Nullable String placedBy,
        @Nullable List<String> children,
        @Nullable World world) {

    record World(
            Matrix4dc matrix,
            Vec3 position,
            Quat rotation,
            Vec3 scale,
            boolean trsExact,
            @JsonInclude(ALWAYS) @Nullable Aabb bounds) {}

    record ModelFields(String asset, String hash) {}

    record MaterialFields(
            @Nullable Color color,
            @Nullable Double metallic,
            @Nullable Double roughness,
            @Nullable Color emissive,
            @Nullable Double opacity,
            @Nullable Boolean unlit,
            @Nullable Boolean doubleSided,
            @Nullable Boolean wireframe,
            @Nullable Double pointSize,
            @Nullable Double lineWidth,
            @Nullable String texture,
            @Nullable String alphaMode) {

        static MaterialFields of(MaterialOverride m) {
            return new MaterialFields(
                    m.color(),
                    m.metallic(),
                    m.roughness(),
                    m.emissive(),
                    m.opacity(),
                    m.unlit(),
                    m.doubleSided(),
                    m.wireframe(),
                    m.pointSize(),
                    m.lineWidth(),
                    m.texture() == null ? null : m.texture().asset(),
                    m.alphaMode() == null ? null : Names.of(m.alphaMode()));
        }
    }

    record LightFields(
            String type,
            Color color,
            double intensity,
            @Nullable Double range,
            @Nullable Double innerConeDeg,
            @Nullable Double outerConeDeg) {

        static LightFields of(Light light) {
            boolean spot = light.type() == Light.Type.SPOT;
            return new LightFields(
                    Names.of(light.type()),
                    light.color(),
                    light.intensity(),
                    light.range(),
                    spot ? light.innerConeDeg() : null,
                    spot ? light.outerConeDeg() : null);
        }
    }

    public static NodeJson of(SceneGraph graph, int node) {
        List<String> children = new ArrayList<>();
        for (int child = graph.firstChild(node); child != NONE; child = graph.nextSibling(child)) {
            children.add(graph.id(child));
        }
        WorldPose world = WorldPose.of(graph, node);
        Pose.Trs trs = world.trs();
        return of(
                Written.of(graph, node),
                children,
                new World(
                        graph.world(node),
                        trs.position(),
                        trs.rotation(),
                        trs.scale(),
                        world.exact(),
                        graph.bounds(node)));
    }

    /** What was written of a node, taken out of its graph at little cost. */
    record Written(String id, @Nullable String parent, Pose pose, Components components) {
        static Written of(SceneGraph graph, int node) {
            String parent = graph.parent(node) == SceneGraph.ROOT ? null : graph.id(graph.parent(node));
            return new Written(graph.id(node), parent, graph.pose(node), graph.components(node));
        }
    }

    static NodeJson of(Written node, @Nullable List<String> children, @Nullable World world) {
        Components own = node.components();
        Pose pose = node.pose();
        Pose.Trs trs = pose instanceof Pose.Trs given ? given : null;
        return new NodeJson(
                node.id(),
                node.parent(),
                own.name(),
                own.tags().isEmpty() ? null : own.tags(),
                own.data(),
                trs == null ? null : trs.position(),
                trs == null ? null : trs.rotation(),
                trs == null ? null : trs.scale(),
                trs == null ? pose.toMatrix() : null,
                own.visible(),
                own.neverCulled() ? "never" : null,
                own.mesh() == null ? null : mesh(own.mesh()),
                own.material() == null ? null : MaterialFields.of(own.material()),
                own.camera() == null ? null : CameraJson.of(own.camera()),
                own.light() == null ? null : LightFields.of(own.light()),
                own.model() == null
                        ? null
                        : new ModelFields(own.model().asset(), own.model().hash()),
                own.origin() == null ? null : own.origin().placer(),
                children,
                world);
    }

    private static Map<String, Object> mesh(MeshRef mesh) {
        if (!(mesh instanceof MeshRef.BuiltIn builtIn)) {
            return Map.of("id", ((MeshRef.Stored) mesh).id());
        }
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("shape", Names.of(builtIn.shape().kind()));
        builtIn.shape()
                .dimensions()
                .forEach((name, values) -> fields.put(name, values.size() == 1 ? values.get(0) : values));
        return fields;
    }
}
