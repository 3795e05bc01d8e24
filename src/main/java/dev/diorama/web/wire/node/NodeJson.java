package dev.diorama.web.wire.node;

import static com.fasterxml.jackson.annotation.JsonInclude.Include.ALWAYS;
import static dev.diorama.scene.SceneGraph.NONE;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.diorama.animation.Playback;
import dev.diorama.codec.Codecs;
import dev.diorama.codec.CommonForms;
import dev.diorama.geometry.intersect.Volume;
import dev.diorama.geometry.math.Aabb;
import dev.diorama.geometry.math.Pose;
import dev.diorama.geometry.math.Quat;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.guard.Caller;
import dev.diorama.guard.Memory;
import dev.diorama.json.Names;
import dev.diorama.material.Color;
import dev.diorama.material.MaterialOverride;
import dev.diorama.model.Edition;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.SpatialIndex;
import dev.diorama.scene.SubtreeVolume;
import dev.diorama.scene.WorldPose;
import dev.diorama.scene.component.Components;
import dev.diorama.scene.component.MeshRef;
import dev.diorama.scene.component.ModelTerms;
import dev.diorama.scene.component.Spatial;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Matrix4dc;
import org.joml.Quaterniond;
import org.jspecify.annotations.Nullable;

/** A node in an answer: what was written, and what follows from it. */
public record NodeJson(@JsonValue Map<String, @Nullable Object> fields) {

    private static final int BYTES_PER_NODE = 1000;

    record World(
            Matrix4dc matrix,
            Vec3 position,
            Quat rotation,
            Vec3 scale,
            boolean trsExact,
            @JsonInclude(ALWAYS) @Nullable Aabb bounds,
            @Nullable VolumeJson volume) {}

    record ModelFields(
            String asset,
            String hash,
            @Nullable String up,
            @Nullable String key,
            @Nullable String variant,
            ModelTerms.@Nullable Numbering numbering,
            @Nullable AnimationFields animation) {
        /** A document always has the numbering, since it may be restored under a later edition. */
        static @Nullable ModelFields of(Components own, boolean inDocument) {
            ModelTerms.Numbering numbering = own.terms().numbering();
            Playback playing = own.playback();
            return own.model() == null
                    ? null
                    : new ModelFields(
                            own.model().asset(),
                            own.model().hash(),
                            own.terms().up() == null
                                    ? null
                                    : Names.of(own.terms().up()),
                            own.terms().key(),
                            own.terms().variant(),
                            inDocument || !numbering.equals(ModelTerms.Numbering.fresh(Edition.NEWEST.number))
                                    ? numbering
                                    : null,
                            playing == null
                                    ? null
                                    : new AnimationFields(
                                            playing.clip(),
                                            playing.name(),
                                            Names.of(playing.repeat()),
                                            playing.speed(),
                                            playing.phase()));
        }
    }

    record AnimationFields(int index, @Nullable String name, String repeat, double speed, double phase) {}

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
            @Nullable String textureHash,
            @Nullable String alphaMode,
            @Nullable String colorBy) {

        static MaterialFields of(MaterialOverride m, boolean withHash) {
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
                    m.texture() == null || !withHash ? null : m.texture().hash(),
                    m.alphaMode() == null ? null : Names.of(m.alphaMode()),
                    m.colorBy() == null ? null : Names.of(m.colorBy()));
        }
    }

    public static NodeJson of(SceneGraph graph, double time, int node) {
        return allOf(graph, time, new int[] {node}, Integer.MAX_VALUE).get(0);
    }

    /** Every field that a node in an answer can have. */
    public static final List<String> FIELDS = Stream.concat(
                    Stream.of(
                            "id",
                            "parent",
                            "position",
                            "rotation",
                            "scale",
                            "matrix",
                            "model",
                            "placedBy",
                            "children",
                            "world"),
                    ComponentsInput.FIELDS.stream())
            .toList();

    /** With only some fields. What follows from the nodes is worked out only if it is among them. */
    public static List<NodeJson> allOf(
            SceneGraph graph, double time, int[] nodes, int maxChildren, Set<String> fields) {
        Memory.reserve((long) nodes.length * BYTES_PER_NODE, "Listing the nodes");
        List<NodeJson> all = fields.contains("world")
                ? allOf(graph, time, nodes, maxChildren)
                : IntStream.of(nodes)
                        .mapToObj(node -> of(
                                Written.of(graph, node),
                                children(graph, node, fields.contains("children") ? maxChildren : 0),
                                null))
                        .toList();
        all.forEach(node -> node.fields.keySet().retainAll(fields));
        return all;
    }

    private static List<String> children(SceneGraph graph, int node, int most) {
        List<String> children = new ArrayList<>();
        for (int child = graph.firstChild(node);
                child != NONE && children.size() < most;
                child = graph.nextSibling(child)) {
            children.add(graph.id(child));
        }
        return children;
    }

    private static List<NodeJson> allOf(SceneGraph graph, double time, int[] nodes, int maxChildren) {
        SpatialIndex index = graph.at(time);
        Int2ObjectMap<Optional<Aabb>> bounds = index.boundsOfEach(nodes);
        Int2ObjectMap<Quaterniond> rotations = new Int2ObjectOpenHashMap<>();
        return IntStream.of(nodes)
                .mapToObj(node -> of(
                        graph,
                        index,
                        node,
                        index.worldRotation(node, rotations),
                        bounds.get(node).orElse(null),
                        maxChildren))
                .toList();
    }

    private static NodeJson of(
            SceneGraph graph, SpatialIndex index, int node, Quat rotation, @Nullable Aabb bounds, int maxChildren) {
        List<String> children = children(graph, node, maxChildren);
        WorldPose world = WorldPose.of(index.worldMatrix(node), rotation);
        // Working out a subtree's volume takes a walk, which only a node that asks for one should cost.
        boolean hasVolume = graph.components(node).get(Spatial.VOLUME) != null
                || (graph.firstChild(node) == NONE && index.volumeKind(node) != Volume.Kind.BOX);
        if (hasVolume) {
            Caller.current().requirePresent();
        }
        Pose.Trs trs = world.trs();
        return of(
                Written.of(graph, node),
                children,
                new World(
                        index.worldMatrix(node),
                        trs.position(),
                        trs.rotation(),
                        trs.scale(),
                        world.exact(),
                        bounds,
                        hasVolume ? VolumeJson.of(SubtreeVolume.of(index, node)) : null));
    }

    /** What was written of a node, taken out of its graph at little cost. */
    public record Written(String id, @Nullable String parent, Pose pose, Components components) {
        public static Written of(SceneGraph graph, int node) {
            String parent = graph.parent(node) == SceneGraph.ROOT ? null : graph.id(graph.parent(node));
            return new Written(graph.id(node), parent, graph.pose(node), graph.written(node));
        }
    }

    public static NodeJson of(Written node, @Nullable List<String> children, @Nullable World world) {
        Components own = node.components();
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        fields.put("id", node.id());
        fields.put("parent", node.parent());
        Codecs.putJson(own, fields);
        if (node.pose() instanceof Pose.Trs trs) {
            fields.put("position", trs.position());
            fields.put("rotation", trs.rotation());
            fields.put("scale", trs.scale());
        } else {
            fields.put("matrix", node.pose().toMatrix());
        }
        fields.put("visible", own.visible());
        return new NodeJson(fields)
                .with("mesh", own.mesh() == null ? null : mesh(own.mesh()))
                .with("material", own.material() == null ? null : MaterialFields.of(own.material(), children != null))
                .with("model", ModelFields.of(own, children == null))
                .with("placedBy", own.origin() == null ? null : own.origin().placer())
                .with("children", children)
                .with("world", world);
    }

    /** Adds a field, unless it is null. */
    public NodeJson with(String field, @Nullable Object value) {
        if (value != null) {
            fields.put(field, value);
        }
        return this;
    }

    private static Map<String, Object> mesh(MeshRef mesh) {
        return mesh instanceof MeshRef.BuiltIn builtIn
                ? CommonForms.shape(builtIn.shape())
                : Map.of("id", ((MeshRef.Stored) mesh).id());
    }
}
