package dev.diorama.edit;

import dev.diorama.geometry.math.Pose;
import dev.diorama.geometry.math.Poses;
import dev.diorama.json.JsonOutput;
import dev.diorama.json.JsonTrees;
import dev.diorama.model.Edition;
import dev.diorama.model.Model;
import dev.diorama.model.RobotPiece;
import dev.diorama.scene.component.Camera;
import dev.diorama.scene.component.ComponentType;
import dev.diorama.scene.component.Components;
import dev.diorama.scene.component.Joint;
import dev.diorama.scene.component.Light;
import dev.diorama.scene.component.Link;
import dev.diorama.scene.component.MeshRef;
import dev.diorama.scene.component.Metadata;
import dev.diorama.scene.component.Role;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/** A model's node as its file gives it, or as it stands in the scene. */
record NodeState(Pose pose, Components components) {
    private static final List<ComponentType<?>> GIVEN_WHOLE =
            List.of(Metadata.NAME, Camera.TYPE, Light.TYPE, Role.TYPE, Link.TYPE);

    /** Without an origin. The first edition gave no node its file's notes. */
    static NodeState inFile(Model.Node node, Pose pose, Edition edition) {
        Model.Notes notes = edition == Edition.FIRST ? Model.Notes.NONE : node.notes();
        Components.Builder components = Components.NONE.toBuilder();
        components.visible = notes.visible();
        if (node.robot() instanceof RobotPiece.OfLink link) {
            components.set(Link.TYPE, link.link()).set(Joint.TYPE, link.joint());
        } else if (node.robot() instanceof RobotPiece.OfGeometry geometry) {
            components.set(Role.TYPE, geometry.role());
            components.mesh = geometry.shape() == null ? null : new MeshRef.BuiltIn(geometry.shape());
            components.material = geometry.material();
        }
        return new NodeState(
                pose,
                components
                        .set(Metadata.NAME, node.name())
                        .set(Metadata.TAGS, notes.tags())
                        .set(Metadata.DATA, notes.data())
                        .set(Camera.TYPE, node.camera())
                        .set(Light.TYPE, node.light())
                        .build());
    }

    /** This node of the scene, with the file's new values wherever it still has the file's old ones. */
    NodeState upgraded(NodeState before, NodeState after) {
        Components was = before.components;
        Components now = after.components;
        Components.Builder merged = components.toBuilder();
        merged.visible = merged(components.visible(), was.visible(), now.visible());
        merged.mesh = Objects.equals(components.mesh(), was.mesh()) ? now.mesh() : components.mesh();
        merged.material =
                Objects.equals(components.material(), was.material()) ? now.material() : components.material();
        merged.set(Joint.TYPE, mergedJoint(components.get(Joint.TYPE), was.get(Joint.TYPE), now.get(Joint.TYPE)));
        GIVEN_WHOLE.stream()
                .filter(type -> Objects.equals(components.get(type), was.get(type)))
                .forEach(type -> merged.copy(type, now));
        merged.set(
                Metadata.TAGS,
                mergedTags(components.list(Metadata.TAGS), was.list(Metadata.TAGS), now.list(Metadata.TAGS)));
        merged.set(
                Metadata.DATA,
                mergedData(components.get(Metadata.DATA), was.get(Metadata.DATA), now.get(Metadata.DATA)));
        return new NodeState(mergedPose(before.pose, after.pose), merged.build());
    }

    private static <T> T merged(T own, T was, T now) {
        return own.equals(was) ? now : own;
    }

    /** The value stays, unless it has become a length in place of an angle, or the reverse, or follows another joint's now. */
    private static @Nullable Joint mergedJoint(@Nullable Joint own, @Nullable Joint was, @Nullable Joint now) {
        if (own == null || was == null) {
            return own == null && was == null ? now : own;
        }
        if (!own.withValue(null).equals(was.withValue(null))) {
            return own;
        }
        boolean keepsValue = now != null
                && now.mimic() == null
                && (own.type() == Joint.Type.PRISMATIC) == (now.type() == Joint.Type.PRISMATIC);
        return now != null && keepsValue ? now.withValue(own.value()) : now;
    }

    private Pose mergedPose(Pose before, Pose after) {
        if (pose.equals(before) || before.equals(after)) {
            return merged(pose, before, after);
        }
        Pose.Trs own = parts(pose);
        Pose.Trs was = parts(before);
        Pose.Trs now = parts(after);
        return own == null || was == null || now == null
                ? pose
                : new Pose.Trs(
                        merged(own.position(), was.position(), now.position()),
                        merged(own.rotation(), was.rotation(), now.rotation()),
                        merged(own.scale(), was.scale(), now.scale()));
    }

    private static Pose.@Nullable Trs parts(Pose pose) {
        return pose instanceof Pose.Trs trs ? trs : Poses.decompose(pose.toMatrix(), Poses.FLOAT_TOLERANCE);
    }

    private static List<String> mergedTags(List<String> own, List<String> was, List<String> now) {
        Set<String> given = new HashSet<>(was);
        Set<String> stillGiven = new HashSet<>(now);
        Set<String> had = new HashSet<>(own);
        return Stream.concat(
                        own.stream().filter(tag -> !given.contains(tag) || stillGiven.contains(tag)),
                        now.stream().filter(tag -> !given.contains(tag) && !had.contains(tag)))
                .toList();
    }

    private static @Nullable String mergedData(@Nullable String own, @Nullable String was, @Nullable String now) {
        if (Objects.equals(own, was) || Objects.equals(was, now)) {
            return Objects.equals(own, was) ? now : own;
        }
        JsonNode data = mergedJson(tree(own), tree(was), tree(now));
        return data.isMissingNode() ? null : JsonOutput.toText(data);
    }

    private static JsonNode tree(@Nullable String data) {
        return data == null ? MissingNode.getInstance() : JsonTrees.readData(data);
    }

    /** Objects merge field by field. */
    private static JsonNode mergedJson(JsonNode own, JsonNode was, JsonNode now) {
        if (own.equals(was) || !own.isObject() || !(now.isObject() || now.isMissingNode())) {
            return merged(own, was, now);
        }
        ObjectNode merged = JsonNodeFactory.instance.objectNode();
        Stream.concat(own.propertyNames().stream(), now.propertyNames().stream())
                .distinct()
                .forEach(name -> {
                    JsonNode value = mergedJson(own.path(name), was.path(name), now.path(name));
                    if (!value.isMissingNode()) {
                        merged.set(name, value);
                    }
                });
        return merged;
    }
}
