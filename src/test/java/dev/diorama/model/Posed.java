package dev.diorama.model;

import dev.diorama.animation.Clip;
import dev.diorama.animation.Curve;
import dev.diorama.geometry.math.Aabb;
import dev.diorama.geometry.math.Boxes;
import dev.diorama.geometry.math.Matrices;
import dev.diorama.geometry.math.Pose;
import dev.diorama.geometry.math.Quat;
import dev.diorama.geometry.math.Vec3;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.joml.Matrix4d;

/** Works out where a model's nodes are, apart from any scene. */
final class Posed {
    private Posed() {}

    /** World matrices by the nodes' indices, with the channels sampled at {@code time}. */
    static Map<Integer, Matrix4d> worlds(Model model, List<Clip.Channel> channels, double time) {
        Map<Integer, Matrix4d> worlds = new HashMap<>(Map.of(-1, new Matrix4d()));
        for (Model.Node node : model.nodes()) {
            Pose pose = node.pose();
            for (Clip.Channel channel : channels) {
                if (channel.node() == node.index()) {
                    pose = driven((Pose.Trs) pose, channel.curve(), time);
                }
            }
            worlds.put(node.index(), new Matrix4d(worlds.get(node.parent())).mul(pose.toMatrix()));
        }
        return worlds;
    }

    static Map<String, double[]> worldsByName(Model model, List<Clip.Channel> channels, double time) {
        Map<Integer, Matrix4d> worlds = worlds(model, channels, time);
        Map<String, double[]> byName = new HashMap<>();
        model.nodes()
                .forEach(
                        node -> byName.put(node.name(), worlds.get(node.index()).get(new double[16])));
        return byName;
    }

    static Aabb undeformedBounds(Model model) {
        Map<Integer, Matrix4d> worlds = worlds(model, List.of(), 0);
        double[] box = Boxes.newEmpty();
        for (Model.Node node : model.nodes()) {
            node.parts()
                    .forEach(part -> part.geometry().mesh().includeIn(box, Matrices.pack(worlds.get(node.index()))));
        }
        return Boxes.toAabb(box, 0);
    }

    private static Pose driven(Pose.Trs pose, Curve curve, double time) {
        double[] v = curve.sample(time);
        return switch (curve.path()) {
            case POSITION -> new Pose.Trs(new Vec3(v[0], v[1], v[2]), pose.rotation(), pose.scale());
            case ROTATION -> new Pose.Trs(pose.position(), new Quat(v[0], v[1], v[2], v[3]), pose.scale());
            case SCALE -> new Pose.Trs(pose.position(), pose.rotation(), new Vec3(v[0], v[1], v[2]));
            case WEIGHTS, JOINT -> pose;
        };
    }
}
