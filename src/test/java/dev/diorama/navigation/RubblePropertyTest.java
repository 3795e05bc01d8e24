package dev.diorama.navigation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.geometry.math.UpAxis;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.geometry.shape.ShapeKind;
import dev.diorama.navigation.search.Path;
import dev.diorama.navigation.tile.Agent;
import java.util.List;
import java.util.Random;
import org.joml.Quaterniond;
import org.junit.jupiter.api.Test;

/** Paths of all sorts of agents over heaps of tilted shapes. {@code -Dheaps} sets how many there are. */
class RubblePropertyTest {
    private static final double SIZE = 14;
    private static final List<ShapeKind> KINDS = List.of(
            ShapeKind.BOX,
            ShapeKind.BOX,
            ShapeKind.BOX,
            ShapeKind.PLANE,
            ShapeKind.SPHERE,
            ShapeKind.CONE,
            ShapeKind.TORUS);

    @Test
    void aPathLiesOnTheGroundWithRoomAboveItAndCanBeWalkedBack() {
        int climbs = 0;
        for (int seed = 0; seed < Integer.getInteger("heaps", 10); seed++) {
            Random random = new Random(seed * 104_729L);
            Agent agent = new Agent(
                    seed % 10 == 9 ? 0 : random.nextDouble(0.15, 0.5),
                    random.nextDouble(1, 2),
                    random.nextDouble(0.3),
                    random.nextDouble(15, 50));
            Site site = heap(random, seed);
            for (int trip = 0; trip < 6; trip++) {
                Path path = site.path(agent, anywhere(random), anywhere(random));
                if (!path.points().isEmpty()) {
                    check(site, agent, path, "seed " + seed + ", trip " + trip + ", " + agent);
                    climbs += path.points().stream().anyMatch(point -> point.y() > 0.5) ? 1 : 0;
                }
            }
        }
        assertThat(climbs).isGreaterThan(10);
    }

    private static Site heap(Random random, int seed) {
        Site site = new Site(seed % 2 == 0 ? UpAxis.Y : UpAxis.Z, new Vec3(seed * 1e4, 7.7, -3e5), 0);
        site.box(0, -1, 0, SIZE, 0, SIZE);
        for (int count = 0; count < 16; count++) {
            site.add(
                    KINDS.get(random.nextInt(KINDS.size())),
                    anywhere(random),
                    new Vec3(random.nextDouble(1, 9), random.nextDouble(0.05, 1), random.nextDouble(1, 4)),
                    Site.yaw(random.nextDouble(360))
                            .rotateZ(random.nextDouble(0.8))
                            .rotateX(random.nextDouble(0.2)));
        }
        return site;
    }

    private static Vec3 anywhere(Random random) {
        return new Vec3(random.nextDouble(SIZE), random.nextDouble(1.5), random.nextDouble(SIZE));
    }

    private static void check(Site site, Agent agent, Path path, String name) {
        List<Vec3> points = path.points();
        // A path floats or sinks by up to a step, where it runs from the edge of one to that of the next.
        double play = agent.maxClimb() + 0.1 + agent.radius() / 4;
        for (int i = 1; i < points.size(); i++) {
            Vec3 middle = Vec3.of(
                    points.get(i - 1).toJoml().add(points.get(i).toJoml()).div(2));
            assertThat(gap(site, middle, -play, play))
                    .as("the ground at %s, %s", middle, name)
                    .isZero();
            assertThat(gap(site, middle, play, agent.height() - play))
                    .as("the room at %s, %s", middle, name)
                    .isPositive();
        }
        Path back = site.path(agent, points.get(points.size() - 1), points.get(0));
        assertThat(back.failure()).as(name).isNull();
        assertThat(back.length()).as(name).isBetween(path.length() / 1.15 - 0.2, path.length() * 1.15 + 0.2);
    }

    /** From the scene to a thin pole that stands between two heights over a point. */
    private static double gap(Site site, Vec3 point, double from, double to) {
        Vec3 center = new Vec3(point.x(), point.y() + (from + to) / 2, point.z());
        double width = from < 0 ? 0.2 : 0.001;
        return site.distanceFrom(ShapeKind.BOX, center, new Vec3(width, to - from, width), new Quaterniond())
                .distance();
    }
}
