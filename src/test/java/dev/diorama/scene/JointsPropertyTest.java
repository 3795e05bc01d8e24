package dev.diorama.scene;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.geometry.math.Pose;
import dev.diorama.geometry.math.Quat;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.geometry.shape.Shape;
import dev.diorama.geometry.shape.ShapeKind;
import dev.diorama.scene.component.Components;
import dev.diorama.scene.component.Joint;
import dev.diorama.scene.component.MeshRef;
import dev.diorama.scene.slot.Tuning;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds world matrices to JOML's, under random values, edits of joints, undoing and renumbering. */
class JointsPropertyTest {
    private static final int ROBOTS = 30;
    private static final int LINKS = 6;

    private final Map<String, Double> values = new HashMap<>();
    private final Map<String, Joint> joints = new HashMap<>();

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4})
    void worldsAreTheProductsOfPosesAndMotions(int seed) {
        Random random = new Random(seed);
        SceneGraph graph = new SceneGraph(Instant.EPOCH, new Tuning(Integer.MAX_VALUE, 1, Integer.MAX_VALUE));
        IntStream.range(0, ROBOTS).forEach(robot -> build(graph, robot, random));
        graph.writer().commit(1);
        for (int turn = 0; turn < 150; turn++) {
            Map<String, Double> valuesBefore = Map.copyOf(values);
            Map<String, Joint> jointsBefore = Map.copyOf(joints);
            for (int edits = 1 + random.nextInt(4); edits > 0; edits--) {
                edit(graph, random);
            }
            if (random.nextInt(4) == 0) {
                graph.writer().rollback();
                values.putAll(valuesBefore);
                joints.putAll(jointsBefore);
            } else {
                graph.writer().commit(graph.revision() + 1);
            }
            IntStream.range(0, ROBOTS).forEach(robot -> check(graph, robot));
        }
        assertThat(graph.numbering()).isPositive();
    }

    private void edit(SceneGraph graph, Random random) {
        int robot = random.nextInt(ROBOTS);
        int link = random.nextInt(LINKS);
        String id = id(robot, link);
        switch (random.nextInt(6)) {
            case 0 -> {
                graph.writer().remove(graph.find(id(robot, 0)));
                build(graph, robot, random);
            }
            case 1 -> graph.writer().setComponents(graph.find(id), define(robot, link, random));
            case 2 -> graph.world(graph.find(id));
            default -> {}
        }
        double value = random.nextDouble(-3, 3);
        graph.writer().setJoint(graph.writer().findJoint(graph.find(id(robot, 0)), "j" + link), value);
        values.put(id, value);
    }

    private void build(SceneGraph graph, int robot, Random random) {
        for (int link = 0; link < LINKS; link++) {
            graph.writer()
                    .create(
                            id(robot, link),
                            link == 0 ? SceneGraph.ROOT : graph.find(id(robot, link - 1)),
                            new Pose.Trs(
                                    new Vec3(robot, 1, link),
                                    Quat.normalized(1, 2, link, 4),
                                    new Vec3(1, 1 + link % 2, 1)),
                            define(robot, link, random));
        }
    }

    /** A mimic joint follows one further out, so that chains of them form, and no ring. */
    private Components define(int robot, int link, Random random) {
        Joint joint = new Joint(
                random.nextBoolean() ? Joint.Type.REVOLUTE : Joint.Type.PRISMATIC,
                "j" + link,
                Vec3.of(new Vector3d(random.nextGaussian(), random.nextGaussian(), 1).normalize()),
                null,
                null,
                link < LINKS - 1 && random.nextBoolean()
                        ? new Joint.Mimic("j" + random.nextInt(link + 1, LINKS), random.nextDouble(-2, 2), 0.1)
                        : null,
                random.nextDouble());
        joints.put(id(robot, link), joint);
        values.put(id(robot, link), joint.value());
        Components.Builder own = Components.NONE.toBuilder().set(Joint.TYPE, joint);
        own.mesh = new MeshRef.BuiltIn(new Shape(ShapeKind.BOX, Map.of()));
        return own.build();
    }

    private void check(SceneGraph graph, int robot) {
        Matrix4d world = new Matrix4d();
        for (int link = 0; link < LINKS; link++) {
            int node = graph.find(id(robot, link));
            Joint joint = joints.get(id(robot, link));
            double value = valueOf(robot, link);
            world.mul(graph.pose(node).toMatrix());
            if (joint.type() == Joint.Type.PRISMATIC) {
                world.translate(joint.axis().toJoml().mul(value));
            } else {
                world.rotate(value, joint.axis().toJoml());
            }
            assertThat(graph.world(node).equals(world, 1e-9))
                    .as("%s at revision %d", id(robot, link), graph.revision())
                    .isTrue();
        }
    }

    private double valueOf(int robot, int link) {
        Joint.Mimic mimic = joints.get(id(robot, link)).mimic();
        return mimic == null
                ? values.get(id(robot, link))
                : mimic.multiplier()
                                * valueOf(robot, Integer.parseInt(mimic.joint().substring(1)))
                        + mimic.offset();
    }

    private static String id(int robot, int link) {
        return robot + "-" + link;
    }
}
