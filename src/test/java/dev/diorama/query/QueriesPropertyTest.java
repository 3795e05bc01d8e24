package dev.diorama.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.diorama.geometry.intersect.Solid;
import dev.diorama.geometry.math.Aabb;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.geometry.shape.Shape;
import dev.diorama.geometry.shape.ShapeKind;
import dev.diorama.scene.component.Camera;
import dev.diorama.scene.component.Zone;
import dev.diorama.view.PixelView;
import dev.diorama.view.camera.ViewRequest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;

/** Holds the queries against brute force. {@code -Dquery.seeds=1000} tries more scenes. */
class QueriesPropertyTest {
    private static final int SEEDS = Integer.getInteger("query.seeds", 12);
    private static final int RAYS = 60;

    private int found;
    private int empty;

    @Test
    void raysHitWhatBruteForceHitsInsideTheLockAndOutside() {
        forEachScene(scene -> {
            boolean hiddenToo = scene.random.nextBoolean();
            double[] numbers = new double[RAYS * Rays.STRIDE];
            for (int at = 0; at < numbers.length; at += Rays.STRIDE) {
                randomRay(scene, numbers, at);
            }
            for (long nanosLocked : new long[] {0, Long.MAX_VALUE}) {
                List<List<Hit>> all = Raycast.start(scene.scope(hiddenToo), new Rays(numbers, true, 0), nanosLocked)
                        .finish();
                List<List<Hit>> first = Raycast.start(scene.scope(hiddenToo), new Rays(numbers, false, 0), nanosLocked)
                        .finish();
                for (int ray = 0; ray < RAYS; ray++) {
                    checkHits(
                            scene,
                            Arrays.copyOfRange(numbers, ray * Rays.STRIDE, (ray + 1) * Rays.STRIDE),
                            hiddenToo,
                            all.get(ray));
                    assertThat(first.get(ray))
                            .extracting(Hit::distance)
                            .isEqualTo(all.get(ray).stream()
                                    .limit(1)
                                    .map(Hit::distance)
                                    .toList());
                }
            }
        });
    }

    @Test
    void pointsAndLinesAreHitWithinTheTolerance() {
        forEachScene(scene -> {
            for (int turn = 0; turn < RAYS; turn++) {
                Vector3d from = scene.vector(1).normalize(60);
                Vector3d direction = scene.vector(3).sub(from);
                Vector3d to = new Vector3d(from).fma(2, direction);
                double tolerance = scene.random.nextDouble(0.3);
                Vec3 origin = scene.toWorld(from);
                double[] ray = {origin.x(), origin.y(), origin.z(), direction.x, direction.y, direction.z, 1000, 0};
                List<Hit> hits = Raycast.start(
                                scene.scope(true), new Rays(ray, true, tolerance), turn % 2 * Long.MAX_VALUE)
                        .finish()
                        .get(0)
                        .stream()
                        .filter(hit -> !scene.isSolid(hit.node()))
                        .toList();
                assertThat(hits.stream().map(Hit::node).distinct().sorted())
                        .containsExactlyElementsOf(counted(nodesWhere(
                                scene,
                                node -> !scene.isSolid(node)
                                        && scene.shapes.get(node).stream()
                                                .anyMatch(s -> BruteForce.betweenSegments(from, to, s[0], s[1])
                                                        <= tolerance))));
                hits.forEach(hit -> assertLiesOn(scene, hit.node(), hit.point()));
            }
        });
    }

    @Test
    void aPickFindsAmongFewItemsWhatItWouldAmongAll() {
        forEachScene(scene -> {
            int few = 0;
            int all = 0;
            for (int turn = 0; turn < RAYS; turn++) {
                Camera.Lens lens = List.of(
                                new Camera.Perspective(40),
                                new Camera.Orthographic(12),
                                new Camera.Intrinsics(900, 700, 280, 260, 640, 480))
                        .get(turn % 3);
                Vec3 eye = scene.toWorld(scene.vector(1).normalize(20));
                double x = scene.random.nextDouble(50, 270);
                double y = scene.random.nextDouble(40, 200);
                double tolerance = scene.random.nextDouble(8);
                // A budget, however large, needs the whole list.
                List<PixelView> views = Stream.of(null, 1000)
                        .map(budget -> new ViewRequest(
                                null, eye, Vec3.of(scene.center), null, lens, null, 1.0, 99.0, 320, 240, null, budget))
                        .map(view -> PixelView.of(scene.graph, 0, view, x, y, tolerance))
                        .toList();
                assertThat(Picker.pick(views.get(0), x, y, tolerance, true, RandomScene.LIMITS))
                        .isEqualTo(counted(Picker.pick(views.get(1), x, y, tolerance, true, RandomScene.LIMITS)));
                few += views.get(0).items().size();
                all += views.get(1).items().size();
            }
            assertThat(few).isLessThan(all / 3);
        });
    }

    @Test
    void boxesAndSpheresOverlapWhatBruteForceFinds() {
        forEachScene(scene -> {
            for (int turn = 0; turn < 20; turn++) {
                boolean hiddenToo = turn % 2 == 0;
                Predicate<String> counts = node -> hiddenToo || !scene.isHidden(node);
                Vector3d min = scene.vector(4);
                Vector3d max = scene.vector(2).absolute().add(min);
                double radius = scene.random.nextDouble(1.5);
                assertThat(Overlaps.start(
                                        scene.scope(hiddenToo),
                                        Solid.box(new Aabb(scene.toWorld(min), scene.toWorld(max))))
                                .finish())
                        .isEqualTo(counted(nodesWhere(
                                scene,
                                node -> scene.shapes.get(node).stream().anyMatch(t -> BruteForce.meetsBox(t, min, max))
                                        && counts.test(node))));
                assertThat(Overlaps.start(scene.scope(hiddenToo), Solid.ball(scene.toWorld(min), radius))
                                .finish())
                        .isEqualTo(counted(nodesWhere(
                                scene,
                                node -> BruteForce.distance(min, scene.shapes.get(node)) <= radius
                                        && counts.test(node))));
            }
        });
    }

    @Test
    void collisionsAndDistancesAreThoseOfBruteForce() {
        forEachScene(scene -> {
            for (int turn = 0; turn < 5; turn++) {
                String a = scene.anyNode();
                String b = turn == 0 ? null : scene.anyNode();
                if (b == null || !(scene.isWithin(a, b) || scene.isWithin(b, a))) {
                    checkSides(scene, a, b);
                }
            }
        });
    }

    @Test
    void theNearestNodesAreThoseOfBruteForce() {
        forEachScene(scene -> {
            for (int turn = 0; turn < 20; turn++) {
                Vector3d point = scene.vector(6);
                boolean byTag = turn % 2 == 0;
                int count = 1 + scene.random.nextInt(6);
                double farthest = turn % 4 < 2 ? Double.POSITIVE_INFINITY : scene.random.nextDouble(2);
                ToDoubleFunction<String> distance =
                        node -> BruteForce.distance(point, byTag ? scene.shapesOrOrigin(node) : scene.shapes.get(node));
                List<Double> expected = counted(nodesWhere(scene, node -> !byTag || scene.isMarked(node)).stream()
                        .map(distance::applyAsDouble)
                        .filter(gap -> Double.isFinite(gap) && gap <= farthest)
                        .sorted()
                        .limit(count)
                        .toList());
                List<Nearest> nearest = Nearest.start(
                                scene.scope(true),
                                new Nearest.Search(
                                        scene.toWorld(point), count, farthest, byTag ? Set.of("marked") : Set.of()))
                        .finish();
                assertThat(nearest)
                        .hasSameSizeAs(expected)
                        .extracting(Nearest::node)
                        .doesNotHaveDuplicates();
                for (int i = 0; i < expected.size(); i++) {
                    Nearest near = nearest.get(i);
                    assertThat(DoubleStream.of(
                                            near.distance(),
                                            distance.applyAsDouble(near.node()),
                                            point.distance(scene.fromWorld(near.point())))
                                    .toArray())
                            .containsOnly(new double[] {expected.get(i)}, within(scene.rounding));
                }
            }
        });
    }

    @Test
    void zonesHoldWhatBruteForceFinds() {
        forEachScene(scene -> {
            for (int turn = 0; turn < 16; turn++) {
                boolean byTag = turn % 2 == 0;
                boolean round = turn % 4 < 2;
                Matrix4d toZone = scene.placeZone(new Zone(
                                new Shape(round ? ShapeKind.SPHERE : ShapeKind.BOX, Map.of()),
                                byTag ? List.of("marked") : List.of()))
                        .invert();
                Predicate<Vector3d[]> touches = inWorld -> {
                    Vector3d[] t = Arrays.stream(inWorld)
                            .map(corner -> toZone.transformPosition(corner, new Vector3d()))
                            .toArray(Vector3d[]::new);
                    return round
                            ? BruteForce.distance(new Vector3d(), List.<Vector3d[]>of(t)) <= 0.5
                            : BruteForce.meetsBox(t, new Vector3d(-0.5), new Vector3d(0.5));
                };
                assertThat(Zones.start(scene.scope(true), "zone").finish())
                        .isEqualTo(counted(nodesWhere(
                                scene,
                                node -> byTag
                                        ? scene.isMarked(node)
                                                && scene.shapesOrOrigin(node).stream()
                                                        .anyMatch(touches)
                                        : scene.shapes.get(node).stream().anyMatch(touches))));
            }
        });
    }

    private void checkSides(RandomScene scene, String a, String b) {
        List<Collisions.Pair> meeting = new ArrayList<>();
        double least = Double.POSITIVE_INFINITY;
        for (String one : nodesWhere(scene, node -> scene.isWithin(node, a))) {
            for (String other :
                    nodesWhere(scene, node -> b == null ? !scene.isWithin(node, a) : scene.isWithin(node, b))) {
                double distance = BruteForce.distance(scene.shapes.get(one), scene.shapes.get(other));
                least = Math.min(least, distance);
                if (distance < scene.rounding / 50) {
                    meeting.add(new Collisions.Pair(one, other));
                }
            }
        }
        assertThat(Collisions.start(scene.scope(true), new Collisions.Request(a, b, true, List.of()))
                        .finish())
                .isEqualTo(counted(meeting));

        Optional<Distance> answer = Distance.start(scene.scope(true), a, b, true, Double.POSITIVE_INFINITY)
                .finish();
        assertThat(answer.isPresent()).isEqualTo(Double.isFinite(least));
        if (answer.isPresent()) {
            Distance gap = answer.get();
            assertThat(gap.distance()).isCloseTo(least, within(scene.rounding));
            assertThat(gap.a().point().toJoml().distance(gap.b().point().toJoml()))
                    .isCloseTo(least, within(scene.rounding));
            assertThat(scene.isWithin(gap.a().node(), a)).isTrue();
            assertLiesOn(scene, gap.a().node(), gap.a().point());
            assertLiesOn(scene, gap.b().node(), gap.b().point());
            assertThat(Distance.start(scene.scope(true), a, b, true, least + 0.01)
                            .finish())
                    .isPresent();
            assertThat(Distance.start(scene.scope(true), a, b, true, least / 2)
                                    .finish()
                                    .isEmpty()
                            || least < scene.rounding)
                    .isTrue();
        }
    }

    private void checkHits(RandomScene scene, double[] ray, boolean hiddenToo, List<Hit> hits) {
        Vector3d origin = scene.fromWorld(new Vec3(ray[0], ray[1], ray[2]));
        Vector3d direction = new Vector3d(ray[3], ray[4], ray[5]).normalize();
        List<Hit> expected = new ArrayList<>();
        scene.shapes.forEach((node, triangles) -> {
            for (int number = 0; number < triangles.size(); number++) {
                Vector3d[] t = triangles.get(number);
                double distance = BruteForce.hit(origin, direction, t);
                if (distance >= ray[Rays.NEAR] && distance <= ray[6] && (hiddenToo || !scene.isHidden(node))) {
                    Vector3d normal = t[1].sub(t[0], new Vector3d())
                            .cross(t[2].sub(t[0], new Vector3d()))
                            .normalize();
                    expected.add(new Hit(
                            node,
                            distance,
                            scene.toWorld(new Vector3d(origin).fma(distance, direction)),
                            Vec3.of(normal),
                            0,
                            number));
                }
            }
        });
        // Triangles that are pressed into one plane are hit as one.
        BiPredicate<Hit, Hit> alike = (x, y) -> x.node().equals(y.node())
                && Math.abs(x.distance() - y.distance()) < scene.rounding
                && x.point().toJoml().distance(y.point().toJoml()) < scene.rounding
                && Math.abs(x.normal().toJoml().dot(y.normal().toJoml())) > 1 - 1e-6;
        assertThat(counted(expected)).allMatch(wanted -> hits.stream().anyMatch(hit -> alike.test(hit, wanted)));
        assertThat(hits)
                .allMatch(hit -> expected.stream()
                        .anyMatch(wanted -> alike.test(hit, wanted) && hit.triangle() == wanted.triangle()))
                .isSortedAccordingTo(Comparator.comparingDouble(Hit::distance));
    }

    /** Often along an axis, and often from within the scene. */
    private static void randomRay(RandomScene scene, double[] numbers, int at) {
        Vector3d from = scene.vector(6);
        Vector3d direction = scene.random.nextInt(4) == 0
                ? new Vector3d().setComponent(scene.random.nextInt(3), scene.random.nextBoolean() ? 2 : -2)
                : scene.vector(3).sub(from);
        Vec3 origin = scene.toWorld(from);
        double far = scene.random.nextBoolean() ? Double.POSITIVE_INFINITY : scene.random.nextDouble(8);
        System.arraycopy(
                new double[] {
                    origin.x(),
                    origin.y(),
                    origin.z(),
                    direction.x,
                    direction.y,
                    direction.z,
                    far,
                    scene.random.nextInt(3)
                },
                0,
                numbers,
                at,
                Rays.STRIDE);
    }

    private static void assertLiesOn(RandomScene scene, String node, Vec3 point) {
        assertThat(BruteForce.distance(scene.fromWorld(point), scene.shapes.get(node)))
                .isLessThan(scene.rounding);
    }

    private static List<String> nodesWhere(RandomScene scene, Predicate<String> test) {
        return scene.shapes.keySet().stream().filter(test).toList();
    }

    private <T> List<T> counted(List<T> expected) {
        found += expected.isEmpty() ? 0 : 1;
        empty += expected.isEmpty() ? 1 : 0;
        return expected;
    }

    private void forEachScene(Consumer<RandomScene> check) {
        for (int seed = 0; seed < SEEDS; seed++) {
            try {
                check.accept(new RandomScene(seed));
            } catch (AssertionError e) {
                throw new AssertionError("With seed " + seed + ": " + e.getMessage(), e);
            }
        }
        assertThat(Math.min(found, empty)).as("cases of the rarer outcome").isGreaterThan((found + empty) / 20);
    }
}
