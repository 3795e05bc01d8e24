package dev.diorama.navigation;

import static dev.diorama.navigation.tile.Agent.DEFAULT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.diorama.geometry.math.UpAxis;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.geometry.mesh.Mesh;
import dev.diorama.geometry.shape.ShapeKind;
import dev.diorama.navigation.search.Path;
import dev.diorama.navigation.search.Path.Failure;
import dev.diorama.navigation.tile.Agent;
import java.nio.DoubleBuffer;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Ramps, stairs, storeys and solids, each at several angles to the grid, with either axis up, and at map coordinates. */
class GroundTest {
    private static final Agent WHEELED = new Agent(0.3, 0.5, 0.02, 15);

    static Stream<Site> sites() {
        return Stream.of(
                new Site(UpAxis.Y, Vec3.ZERO, 0),
                new Site(UpAxis.Z, new Vec3(512_345.6, 5_412_345.7, 321.9), 22.5),
                new Site(UpAxis.Y, new Vec3(-6_200_000.1, -4000, 0.04), 45),
                new Site(UpAxis.Z, Vec3.ZERO, 197));
    }

    @ParameterizedTest
    @MethodSource("sites")
    void stairsAndARampLeadUpThreeStoreys(Site site) {
        site.box(-2, -0.2, -3, 12, 0, 3);
        for (int step = 0; step < 16; step++) {
            site.box(step * 0.28, 0, -3, (step + 1) * 0.28, (step + 1) * 0.175, -2);
        }
        site.box(4.48, 2.6, -3, 12, 2.8, 3);
        site.ramp(0, 5.6, 8, 2.8, 2, 3);
        site.box(-2, 5.4, -3, 0, 5.6, 3);

        Path path = site.path(DEFAULT, new Vec3(-1, 0, -2.5), new Vec3(-1, 5.6, -2.5));

        assertThat(path.failure()).isNull();
        assertThat(last(path).y()).isCloseTo(5.6, within(1e-3));
        assertThat(path.length()).isBetween(23.0, 26.0);
        assertThat(path.points())
                .filteredOn(point -> point.x() > 0.2 && point.x() < 4.2)
                .allSatisfy(point -> assertThat(point.y())
                        .isCloseTo(
                                point.z() < 0 ? 0.175 + point.x() * 0.625 : 5.6 - point.x() * 0.35,
                                within(point.z() < 0 ? 0.2 : 0.02)));
        assertThat(site.path(DEFAULT, new Vec3(-1, 0, 0), new Vec3(11, 0, 0)).points())
                .as("the way beneath")
                .hasSize(2);
        assertThat(site.path(WHEELED, new Vec3(-1, 0, 0), new Vec3(11, 2.8, 0)).failure())
                .isEqualTo(Failure.NO_WAY);
    }

    @ParameterizedTest
    @MethodSource("sites")
    void aSlopeIsNoStepAndAStepIsNoSlope(Site site) {
        site.box(-3, -0.2, -3, 0, 0, 12);
        site.ramp(0, 0, 3, 3 * Math.tan(Math.toRadians(14)), -3, -1);
        site.ramp(0, 0, 3, 3 * Math.tan(Math.toRadians(17)), 0, 2);
        site.ramp(0, 0, 3, 3, 3, 5);
        site.box(0, -0.2, 6, 3, 0.02, 8);
        site.box(0, -0.2, 9, 3, 0.03, 11);
        List<Vec3> goals = List.of(
                new Vec3(2.2, 0.55, -2),
                new Vec3(2.2, 0.67, 1),
                new Vec3(2.2, 2.2, 4),
                new Vec3(2, 0, 7),
                new Vec3(2, 0, 10));

        assertThat(goals.stream().map(goal -> arrives(site, WHEELED, goal)))
                .containsExactly(true, false, false, true, false);
        assertThat(goals.stream().map(goal -> arrives(site, new Agent(0.3, 1.8, 0, 45), goal)))
                .containsExactly(true, true, true, false, false);
    }

    private static boolean arrives(Site site, Agent agent, Vec3 goal) {
        return site.path(agent, new Vec3(-1.5, 0, 0), goal).failure() == null;
    }

    @ParameterizedTest
    @MethodSource("sites")
    void aDoorIsTakenIfItIsAQuarterWiderAndAnyHigherThanTheAgent(Site site) {
        site.box(-3, -0.2, -3, 3, 0, 3);
        site.box(0, 0, -3, 0.1, 3, 0);
        site.box(0, 0, 0.75, 0.1, 3, 3);
        site.box(0, 1.805, 0, 0.1, 3, 0.75);
        Vec3 goal = new Vec3(2, 0, 2);

        assertThat(arrives(site, DEFAULT, goal)).isTrue();
        assertThat(arrives(site, new Agent(0.376, 1.8, 0.2, 45), goal)).isFalse();
        assertThat(arrives(site, new Agent(0.3, 1.81, 0.2, 45), goal)).isFalse();
        assertThat(arrives(site, new Agent(0, 1.8, 0.2, 45), goal)).isTrue();
    }

    @ParameterizedTest
    @MethodSource("sites")
    void nobodyStandsInsideASolid(Site site) {
        site.box(-30, -3, -30, 30, 0, 30);
        site.box(-12, 0, -12, 0, 6, 12);
        site.add(ShapeKind.CYLINDER, new Vec3(14, 3, 0), new Vec3(20, 6, 20), Site.yaw(0));
        Vec3 outside = new Vec3(2, 0, 0);

        for (Vec3 inside : List.of(new Vec3(-6, 0, 0), new Vec3(14, 0, 0), new Vec3(2, -3, 0))) {
            assertThat(site.path(DEFAULT, inside, outside)).isEqualTo(new Path(Failure.NO_GROUND_AT_START, List.of()));
        }
        assertThat(site.path(DEFAULT, new Vec3(-0.1, 0, 0), outside)
                        .points()
                        .get(0)
                        .x())
                .isBetween(0.3, 0.42);
        Path toInside = site.path(DEFAULT, outside, new Vec3(-2, 0, 5));
        assertThat(toInside.failure()).isEqualTo(Failure.NO_GROUND_AT_END);
        assertThat(last(toInside).toJoml().distance(0.3, 0, 5)).isLessThan(0.4);
        // The tank's triangles lie up to 5 cm within its circle.
        assertThat(site.path(DEFAULT, outside, new Vec3(26, 0, 0.1)).points())
                .hasSizeGreaterThan(8)
                .allMatch(point -> point.toJoml().distance(14, 0, 0) >= 10.3);
    }

    @ParameterizedTest
    @MethodSource("sites")
    void anEndMeansTheGroundBelowItAndWhatIsOnATableIsReachedFromBesideIt(Site site) {
        site.box(-5, -0.2, -5, 5, 0, 5);
        site.box(-5, 2, -5, 0, 2.1, 5);
        site.box(2, 0, -1, 4, 0.75, 1);
        Vec3 atHeadHeight = new Vec3(-2, 1.7, 0);

        Path toCup = site.path(DEFAULT, atHeadHeight, new Vec3(2.1, 0.75, 0));

        assertThat(toCup.failure()).isNull();
        assertThat(toCup.points()).allMatch(point -> Math.abs(point.y()) < 1e-3);
        assertThat(site.path(DEFAULT, atHeadHeight, new Vec3(3, 0.75, 0)).failure())
                .isEqualTo(Failure.NO_WAY);
    }

    @ParameterizedTest
    @MethodSource("sites")
    void theSurfaceFacesUpAndCoversTheGroundToWithinTheRadiusOfItsEdges(Site site) {
        site.box(-6, -0.2, -4, 0, 0, 4);
        site.ramp(0, 0, 4, 2, -4, 4);
        site.add(ShapeKind.CYLINDER, new Vec3(-3, 1, 0), new Vec3(0.5, 2, 0.5), Site.yaw(0));

        Mesh mesh = site.navigator.surface(site, DEFAULT, List.of()).value();

        DoubleBuffer p = mesh.positions();
        List<Vec3> corners = IntStream.range(0, mesh.indices().limit())
                .map(i -> 3 * mesh.indices().get(i))
                .mapToObj(at -> site.fromWorld(new Vec3(p.get(at), p.get(at + 1), p.get(at + 2))))
                .toList();
        assertThat(corners).allSatisfy(corner -> {
            assertThat(corner.y()).isCloseTo(Math.max(0, corner.x() / 2), within(0.03));
            assertThat(Math.abs(corner.z())).isLessThan(3.76);
            assertThat(Math.hypot(corner.x() + 3, corner.z())).isGreaterThan(0.55);
        });
        double area = 0;
        for (int at = 0; at < corners.size(); at += 3) {
            Vector3d first = corners.get(at).toJoml();
            area += corners.get(at + 1)
                            .toJoml()
                            .sub(first)
                            .cross(corners.get(at + 2).toJoml().sub(first))
                            .y
                    / 2;
        }
        assertThat(area).isBetween(9.2 * 7.2 - Math.PI * 0.65 * 0.65, 9.4 * 7.4 - Math.PI * 0.55 * 0.55);
    }

    @Test
    void aTowerMayHaveAnyNumberOfStoreysAndAnyHeight() {
        Site site = new Site(UpAxis.Y, Vec3.ZERO, 0);
        IntStream.range(0, 80).forEach(storey -> site.box(0, 40 * storey - 0.1, 0, 3, 40 * storey, 3));
        site.box(1, -1e6, 1, 2, 1e6, 2);

        for (double height : new double[] {0, 1040, 3160}) {
            Path path = site.path(DEFAULT, new Vec3(0.5, height, 0.5), new Vec3(2.5, height, 2.5));
            assertThat(path.failure()).isNull();
            assertThat(path.points()).hasSizeGreaterThan(2).allMatch(point -> point.y() == height);
        }
    }

    @Test
    void onAVastPlainASearchCostsWhatItPassesAndALockedRoomWhatItHolds() {
        Site site = new Site(UpAxis.Y, Vec3.ZERO, 0);
        site.add(ShapeKind.PLANE, Vec3.ZERO, new Vec3(1e6, 1, 1e6), Site.yaw(0));
        site.box(0, 0, -150, 0.2, 3, 160);
        for (double side : new double[] {0, 4}) {
            site.box(20 + side, 0, 0, 20.1 + side, 3, 4.1);
            site.box(20, 0, side, 24.1, 3, side + 0.1);
        }

        Path around = site.path(DEFAULT, new Vec3(-1, 0, 0), new Vec3(1.2, 0, 0));
        Path locked = site.path(DEFAULT, new Vec3(300, 0, 50), new Vec3(21, 0, 2));

        assertThat(around.length()).isBetween(300.8, 301.5);
        assertThat(locked.failure()).isEqualTo(Failure.NO_WAY);
        assertThat(last(locked).toJoml().distance(19.7, 0, 2)).isLessThan(0.1);
        assertThat(site.navigator.tilesBuilt()).isLessThan(250);
    }

    private static Vec3 last(Path path) {
        return path.points().get(path.points().size() - 1);
    }
}
