package dev.diorama.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.diorama.animation.Clip;
import dev.diorama.animation.Controller;
import dev.diorama.animation.Curve;
import dev.diorama.animation.Repeat;
import dev.diorama.geometry.math.Pose;
import dev.diorama.geometry.math.Quat;
import dev.diorama.geometry.math.UpAxis;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.guard.Limits;
import dev.diorama.material.Color;
import dev.diorama.model.export.Excerpt;
import dev.diorama.model.export.GlbExport;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.component.Components;
import dev.diorama.scene.component.Controllers;
import dev.diorama.scene.component.Display;
import dev.diorama.scene.component.Spatial;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Matrix4d;
import org.junit.jupiter.api.Test;

/** Random hierarchies with shear and controllers, exported and read back. */
class RandomExportsIT {
    private static final int NODES = 12;

    private Random random;
    private int seed;

    @Test
    void everyNodeIsWhereTheSceneHasItAtRestAndThroughoutTheAnimation() {
        for (seed = 0; seed < 40 * Integer.getInteger("seeds", 1); seed++) {
            random = new Random(seed * 0x9E3779B97F4A7C15L);
            SceneGraph graph = scene();
            int top = random.nextBoolean() ? SceneGraph.ROOT : graph.find("n" + random.nextInt(3));
            double time = random.nextDouble(5);
            ByteArrayOutputStream binary = new ByteArrayOutputStream();
            byte[] head = GlbExport.write(Excerpt.of(graph, top, time), "s", placement -> List.of(), binary::writeBytes)
                    .head();
            byte[] glb = ByteBuffer.allocate(head.length + binary.size())
                    .put(head)
                    .put(binary.toByteArray())
                    .array();
            Validator.assertValid(glb);
            Model model = Models.read(glb, Limits.DEFAULT);
            assertPoses(graph, top, time, Posed.worldsByName(model, List.of(), 0), 1e-7);
            // Above a subtree, nothing moves in the export.
            for (Clip clip : top == SceneGraph.ROOT || graph.depth(top) == 1 ? model.animations() : List.<Clip>of()) {
                random.doubles(10, 0, clip.duration())
                        .forEach(then ->
                                assertPoses(graph, top, then, Posed.worldsByName(model, clip.channels(), then), 0.05));
            }
        }
    }

    private void assertPoses(SceneGraph graph, int top, double time, Map<String, double[]> exported, double tolerance) {
        for (int node = top; node != SceneGraph.NONE; node = graph.nextInSubtree(node, top)) {
            if (node != SceneGraph.ROOT) {
                Matrix4d world = graph.at(time).worldMatrix(node);
                double[] expected = world.rotateLocalX(graph.display().up() == UpAxis.Z ? -Math.PI / 2 : 0)
                        .get(new double[16]);
                double size = DoubleStream.of(expected).map(Math::abs).max().orElseThrow();
                assertThat(exported.get(graph.id(node)))
                        .as("seed %d: %s at %f", seed, graph.id(node), time)
                        .containsExactly(expected, within(tolerance * size));
            }
        }
    }

    private SceneGraph scene() {
        SceneGraph graph = new SceneGraph(Instant.EPOCH);
        graph.writer().setDisplay(new Display(oneOf(UpAxis.values()), Color.BLACK, Display.ToneMapping.NONE, 1));
        for (int i = 0; i < NODES; i++) {
            Components.Builder own = Components.NONE.toBuilder();
            own.set(Spatial.PIN_WORLD, random.nextInt(10) == 0);
            own.set(
                    Controllers.TYPE,
                    Stream.generate(this::controller)
                            .limit(Math.max(0, random.nextInt(-2, 3)))
                            .toList());
            int parent = i == 0 || random.nextInt(3) == 0 ? SceneGraph.ROOT : graph.find("n" + random.nextInt(i));
            graph.writer().create("n" + i, parent, pose(), own.build());
        }
        graph.writer().commit(1);
        return graph;
    }

    private Pose pose() {
        return switch (random.nextInt(8)) {
            case 0, 1 -> new Pose.Affine(vector(), vector(), vector(), vector());
            case 2 -> new Pose.Affine(vector(), Vec3.ZERO, vector(), vector());
            default -> new Pose.Trs(vector(), rotation(), vector());
        };
    }

    private Controller controller() {
        double speed = oneOf(1.0, 1.0, 2.5, -0.7, 0.0);
        double phase = oneOf(0.0, 0.0, 0.4, -1.3);
        if (random.nextInt(4) == 0) {
            return new Controller(
                    new Controller.Spin(Vec3.of(vector().toJoml().normalize()), random.nextDouble(50, 400)),
                    speed,
                    phase);
        }
        Curve.Path path = oneOf(Curve.Path.POSITION, Curve.Path.ROTATION, Curve.Path.SCALE);
        double first = oneOf(0.0, 0.0, 0.5, -1.0);
        double[] times = IntStream.range(0, random.nextInt(1, 5))
                .mapToDouble(key -> first + key * (1 + key / 10.0))
                .toArray();
        double[] values = DoubleStream.of(times)
                .flatMap(time -> {
                    Quat q = rotation();
                    return path == Curve.Path.ROTATION
                            ? DoubleStream.of(q.x(), q.y(), q.z(), q.w())
                            : random.doubles(3, 0.5, 1.5);
                })
                .toArray();
        Curve curve = new Curve(
                path,
                oneOf(Curve.Interpolation.STEP, Curve.Interpolation.LINEAR, Curve.Interpolation.CUBIC),
                times,
                values);
        return new Controller(new Controller.Keyframes(curve, oneOf(Repeat.values())), speed, phase);
    }

    private Vec3 vector() {
        return new Vec3(random.nextDouble(-1, 1), random.nextDouble(-1, 1), random.nextDouble(-1, 1));
    }

    private Quat rotation() {
        return Quat.normalized(
                random.nextGaussian(), random.nextGaussian(), random.nextGaussian(), random.nextGaussian());
    }

    @SafeVarargs
    private <T> T oneOf(T... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
