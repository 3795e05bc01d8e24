package dev.diorama.bench;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.geometry.math.Pose;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.material.Material;
import dev.diorama.render.RenderOptions;
import dev.diorama.render.Renderer;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.component.Camera;
import dev.diorama.view.Building;
import dev.diorama.view.TestScene;
import dev.diorama.view.Viewer;
import dev.diorama.view.camera.CullOptions;
import dev.diorama.view.camera.ViewRequest;
import dev.diorama.view.list.DrawItems;
import dev.diorama.view.list.DrawList;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What occlusion saves in a city, and portals in a building, each beside the frustum alone. */
final class VisibilityBenchmark {
    private static final int WIDTH = 1280;
    private static final int HEIGHT = 720;
    private static final int HEADINGS = 16;
    private static final int BLOCKS = 100;
    private static final double BLOCK = 20;

    private VisibilityBenchmark() {}

    static void run() {
        try (Renderer renderer = Renderer.start(new RenderOptions("auto", 256 << 20, 4))) {
            System.out.println("Renderer: " + renderer.status());
            TestScene city = city();
            List<ViewRequest> streets = new ArrayList<>();
            // A crossing, with four straight streets to the horizon, and the middle of a block.
            for (Vec3 eye : List.of(new Vec3(0, 1.7, 0), new Vec3(1, 1.7, BLOCK / 2))) {
                IntStream.range(0, HEADINGS).forEach(heading -> streets.add(view(eye, heading)));
            }
            compare(
                    "A street in a city of 100,000 items, with occlusion",
                    city,
                    streets,
                    new CullOptions(true, false, 0, 0),
                    renderer);

            TestScene floor = new TestScene();
            Building building = new Building(floor, new Random(1), Pose.IDENTITY, 20, 240, 0);
            List<ViewRequest> rooms = IntStream.range(0, 2 * HEADINGS)
                    .mapToObj(heading -> view(building.somewhere(true), heading))
                    .toList();
            compare(
                    "A room among 400, all doors open, with portals",
                    floor,
                    rooms,
                    new CullOptions(false, true, 0, 0),
                    renderer);
        }
    }

    /** 10,000 buildings of ten storeys, 14 m wide, between streets of 6 m. */
    private static TestScene city() {
        Random random = new Random(1);
        TestScene scene = new TestScene();
        scene.addBox(
                SceneGraph.ROOT, new Vec3(0, -0.5, 0), new Vec3(BLOCKS * BLOCK, 1, BLOCKS * BLOCK), Material.PLAIN);
        for (int x = -BLOCKS / 2; x < BLOCKS / 2; x++) {
            for (int z = -BLOCKS / 2; z < BLOCKS / 2; z++) {
                int building =
                        scene.add(SceneGraph.ROOT, TestScene.at((x + 0.5) * BLOCK, 0, (z + 0.5) * BLOCK), List.of());
                double storey = random.nextDouble(2.5, 4.5);
                for (int level = 0; level < 10; level++) {
                    double side = random.nextDouble(13, 14);
                    scene.addBox(
                            building,
                            new Vec3(0, (level + 0.5) * storey, 0),
                            new Vec3(side, storey, side),
                            Material.WHITE);
                }
            }
        }
        return scene;
    }

    private static ViewRequest view(Vec3 eye, int heading) {
        double angle = 2 * Math.PI * heading / HEADINGS;
        Vec3 target = Vec3.of(eye.toJoml().add(Math.sin(angle), 0, Math.cos(angle)));
        return new ViewRequest(
                null, eye, target, null, new Camera.Perspective(60), null, 0.1, 2000.0, WIDTH, HEIGHT, null, null);
    }

    private static void compare(
            String title, TestScene scene, List<ViewRequest> views, CullOptions cullOptions, Renderer renderer) {
        scene.graph.writer().commit(1);
        Viewer viewer = new Viewer();
        DrawItems items = new DrawItems();
        Function<ViewRequest, DrawList> look = view -> viewer.drawList(scene.graph, 0, view, items);
        List<ViewRequest> plain =
                views.stream().map(view -> view.with(CullOptions.NONE)).toList();
        List<ViewRequest> thinned =
                views.stream().map(view -> view.with(cullOptions)).toList();
        for (int i = 0; i < views.size(); i++) {
            assertThat(ids(renderer, look.apply(thinned.get(i))).mismatch(ids(renderer, look.apply(plain.get(i)))))
                    .as("the first pixel whose node differs in view " + i)
                    .isEqualTo(-1);
        }
        System.out.printf(
                Locale.ROOT,
                "%n%s: %d views of %d × %d, whose id images are the same both ways%n",
                title,
                views.size(),
                WIDTH,
                HEIGHT);
        System.out.printf("%-22s %21s %21s %8s%n", "mean (worst view)", "frustum alone", "thinned", "ratio");
        report("Items listed", plain, thinned, view -> look.apply(view).items().size());
        for (int warmUp = 0; warmUp < 30; warmUp++) {
            Stream.concat(plain.stream(), thinned.stream()).forEach(view -> requireNonNull(look.apply(view)));
        }
        report("Draw list, ms", plain, thinned, view -> medianMillis(15, () -> look.apply(view)));
        report(
                "PNG, ms",
                plain,
                thinned,
                view -> medianMillis(1, () -> renderer.renderPng(() -> look.apply(view), true)));
    }

    private static IntBuffer ids(Renderer renderer, DrawList list) {
        return renderer.inTurn("bench", turn -> turn.sense(list)).numbers();
    }

    private static void report(
            String name, List<ViewRequest> plain, List<ViewRequest> thinned, ToDoubleFunction<ViewRequest> measure) {
        DoubleSummaryStatistics before = new DoubleSummaryStatistics();
        DoubleSummaryStatistics after = new DoubleSummaryStatistics();
        for (int i = 0; i < plain.size(); i++) {
            before.accept(measure.applyAsDouble(plain.get(i)));
            after.accept(measure.applyAsDouble(thinned.get(i)));
        }
        System.out.printf(
                Locale.ROOT,
                "%-22s %9.1f (%9.1f) %9.1f (%9.1f) %7.1f×%n",
                name,
                before.getAverage(),
                before.getMax(),
                after.getAverage(),
                after.getMax(),
                before.getSum() / after.getSum());
    }

    private static double medianMillis(int times, Supplier<?> work) {
        double[] millis = new double[times];
        for (int i = 0; i < times; i++) {
            long start = System.nanoTime();
            requireNonNull(work.get());
            millis[i] = (System.nanoTime() - start) / 1e6;
        }
        Arrays.sort(millis);
        return millis[times / 2];
    }
}
