package dev.diorama.model.urdf;

import dev.diorama.geometry.math.Poses;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.guard.Limits;
import dev.diorama.guard.Refusal;
import dev.diorama.model.Loading;
import dev.diorama.model.RobotPiece;
import dev.diorama.scene.component.Joint;
import dev.diorama.scene.component.Link;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads how each link moves. */
final class UrdfJoints {
    private static final Map<String, Joint.Type> MOVING = Map.of(
            "revolute", Joint.Type.REVOLUTE, "continuous", Joint.Type.CONTINUOUS, "prismatic", Joint.Type.PRISMATIC);

    /** Bullet adds the last. */
    private static final Set<String> FREE = Set.of("floating", "planar", "spherical");

    private static final Vec3 USUAL_AXIS = new Vec3(1, 0, 0);

    private final Map<String, Tag> joints;
    private final Loading loading;
    private final Map<String, Double> restValues = new HashMap<>();

    UrdfJoints(Robot robot, Loading loading) {
        this.joints = robot.joints();
        this.loading = loading;
    }

    RobotPiece.OfLink link(String id, @Nullable Tag joint) {
        if (joint == null || typeOf(joint).equals("fixed")) {
            return new RobotPiece.OfLink(id, Link.FIXED, null);
        }
        if (FREE.contains(typeOf(joint))) {
            return new RobotPiece.OfLink(id, Link.FREE, null);
        }
        Joint.Type type = MOVING.get(typeOf(joint));
        if (type == null) {
            throw joint.fault("has the type " + Refusal.quote(typeOf(joint))
                    + ", which is none of revolute, continuous, prismatic, fixed, floating and planar");
        }
        Tag limit = type == Joint.Type.CONTINUOUS ? null : joint.first("limit");
        Double min = limit == null ? null : limit.bound("lower", 0);
        Double max = limit == null ? null : limit.bound("upper", 0);
        if (min != null && max != null && min > max) {
            loading.warn(joint.subject() + " has a lower limit above its upper one, and is given no limits.");
            min = null;
            max = null;
        }
        return new RobotPiece.OfLink(
                id,
                null,
                new Joint(type, joint.text("name"), axisOf(joint), min, max, mimicOf(joint), restValue(joint)));
    }

    private static String typeOf(Tag joint) {
        return joint.text("type").strip();
    }

    private static Vec3 axisOf(Tag joint) {
        Tag axis = joint.first("axis");
        Vec3 given = axis == null ? USUAL_AXIS : axis.vector("xyz", USUAL_AXIS);
        if (given.equals(Vec3.ZERO)) {
            throw joint.fault("moves, but has an axis of length 0");
        }
        return Vec3.of(Poses.unit(given.toJoml()));
    }

    private Joint.@Nullable Mimic mimicOf(Tag joint) {
        Tag mimic = joint.first("mimic");
        if (mimic == null) {
            return null;
        }
        String name = mimic.text("joint");
        Tag leader = joints.get(name);
        if (leader == null || !MOVING.containsKey(typeOf(leader))) {
            loading.warn(joint.subject() + " mimics " + Refusal.quote(name) + ", which "
                    + (leader == null ? "is not there" : "has no value") + ". It moves by itself.");
            return null;
        }
        return new Joint.Mimic(name, mimic.number("multiplier", 1), mimic.number("offset", 0));
    }

    /** 0, or what follows from that for a joint that mimics another. */
    private double restValue(Tag joint) {
        Deque<Map.Entry<String, Joint.Mimic>> followers = new ArrayDeque<>();
        Set<String> seen = new HashSet<>();
        String name = joint.text("name");
        while (!restValues.containsKey(name)) {
            Tag next = Objects.requireNonNull(joints.get(name));
            if (!seen.add(name)) {
                throw next.fault("mimics itself, directly or through other joints");
            }
            Joint.Mimic mimic = mimicOf(next);
            if (mimic == null) {
                break;
            }
            followers.push(Map.entry(name, mimic));
            name = mimic.joint();
        }
        double value = restValues.computeIfAbsent(name, leader -> 0.0);
        for (Map.Entry<String, Joint.Mimic> follower : followers) {
            value = value * follower.getValue().multiplier()
                    + follower.getValue().offset();
            if (!Limits.isUsable(value)) {
                throw joint.fault("mimics its way beyond ±" + Limits.LARGEST_NUMBER);
            }
            restValues.put(follower.getKey(), value);
        }
        return value;
    }
}
