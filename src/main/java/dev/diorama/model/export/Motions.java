package dev.diorama.model.export;

import static java.util.Objects.requireNonNull;

import dev.diorama.animation.Controller;
import dev.diorama.animation.Curve;
import dev.diorama.animation.Playback;
import dev.diorama.animation.Puppet;
import dev.diorama.geometry.math.Poses;
import dev.diorama.geometry.math.Quat;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.scene.Posing;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.component.Components;
import dev.diorama.scene.component.Controllers;
import dev.diorama.scene.component.Joint;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import org.joml.Quaterniond;

/**
 * What a node's clip and controllers come to, for each part of its pose.
 *
 * @param spins controllers that turn it on top of its rotation's driver, or else of {@code rest}
 * @param needsSampling whether it tracks another node, faces along a path, or moves and has a joint, which no curve of glTF can say
 */
record Motions(Map<Curve.Path, Driver> drivers, List<Controller> spins, Quat rest, boolean needsSampling) {
    static final Motions NONE = new Motions(Map.of(), List.of(), Quat.IDENTITY, false);

    static Motions of(SceneGraph graph, int node) {
        Components own = graph.components(node);
        Puppet puppet = Posing.puppet(own);
        int leader = graph.leaderOf(node);
        boolean followsKeys = leader != SceneGraph.NONE
                && !graph.components(leader).list(Controllers.TYPE).isEmpty();
        if (puppet == null && own.list(Controllers.TYPE).isEmpty() && !followsKeys) {
            return NONE;
        }
        Map<Curve.Path, Driver> drivers = new EnumMap<>(Curve.Path.class);
        if (puppet != null) {
            Playback playback = graph.components(
                            graph.find(requireNonNull(own.origin()).placer()))
                    .playback();
            Puppet.Role role = puppet.roleIn(playback);
            if (playback != null && role != null) {
                Reframing turn = new Reframing(puppet.turn(), Vec3.ZERO);
                role.curves()
                        .forEach(curve -> drivers.put(
                                curve.path(),
                                new Driver(
                                        turn.apply(curve),
                                        playback.repeat(),
                                        0,
                                        role.duration(),
                                        playback.speed(),
                                        playback.phase())));
            }
        }
        List<Controller> spins = new ArrayList<>();
        boolean tracks = false;
        for (Controller controller : own.list(Controllers.TYPE)) {
            if (controller.motion() instanceof Controller.Keyframes keys) {
                Curve curve = keys.curve();
                drivers.put(
                        curve.path(),
                        new Driver(
                                curve,
                                keys.repeat(),
                                curve.start(),
                                curve.end(),
                                controller.speed(),
                                controller.phase()));
                if (curve.path() == Curve.Path.ROTATION) {
                    spins.clear();
                    tracks = false;
                }
            } else if (controller.motion() instanceof Controller.Spin) {
                spins.add(controller);
            } else {
                if (controller.motion() instanceof Controller.Travel travel) {
                    Curve curve = travel.route().positions();
                    drivers.put(
                            Curve.Path.POSITION,
                            new Driver(curve, travel.repeat(), 0, curve.end(), controller.speed(), controller.phase()));
                }
                tracks = true;
            }
        }
        return new Motions(drivers, spins, Poses.rotation(graph.pose(node)), tracks || own.has(Joint.TYPE));
    }

    /** With drivers that need nothing on top, in place of the spins and the joint. */
    Motions sampledAs(List<Driver> samples) {
        Map<Curve.Path, Driver> all = new EnumMap<>(Curve.Path.class);
        all.putAll(drivers);
        all.remove(Curve.Path.JOINT);
        samples.forEach(driver -> all.put(driver.curve().path(), driver));
        return new Motions(all, List.of(), rest, false);
    }

    double[] rotationAt(double time) {
        Driver driver = drivers.get(Curve.Path.ROTATION);
        Quaterniond rotation = rest.toJoml();
        if (driver != null) {
            double[] keyed = driver.at(time);
            rotation.set(keyed[0], keyed[1], keyed[2], keyed[3]);
        }
        for (Controller controller : spins) {
            Controller.Spin spin = (Controller.Spin) controller.motion();
            rotation.mul(Poses.turn(spin.axis().toJoml(), spin.degPerSecond() * controller.timeAt(time)));
        }
        return new double[] {rotation.x, rotation.y, rotation.z, rotation.w};
    }

    /** How fast each spin turns, in scene time. */
    DoubleStream degreesPerSecond() {
        return spins.stream()
                .mapToDouble(spin -> Math.abs(((Controller.Spin) spin.motion()).degPerSecond() * spin.speed()))
                .filter(rate -> rate > 0);
    }
}
