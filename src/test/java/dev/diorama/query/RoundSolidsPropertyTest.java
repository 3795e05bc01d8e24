package dev.diorama.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.diorama.geometry.math.Pose;
import dev.diorama.geometry.math.Quat;
import dev.diorama.geometry.math.UpAxis;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.geometry.mesh.Mesh;
import dev.diorama.geometry.mesh.MeshSource;
import dev.diorama.geometry.shape.Shape;
import dev.diorama.geometry.shape.ShapeKind;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.Selection;
import dev.diorama.scene.component.Components;
import dev.diorama.scene.component.Display;
import dev.diorama.scene.component.MeshRef;
import java.awt.geom.Line2D;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;

/** Holds the distances between shapes to their signed distance functions, and to their triangles. */
class RoundSolidsPropertyTest {
    private static final int SEEDS = Integer.getInteger("query.seeds", 600);
    private static final List<ShapeKind> KINDS = List.of(
            ShapeKind.SPHERE,
            ShapeKind.CAPSULE,
            ShapeKind.CYLINDER,
            ShapeKind.CONE,
            ShapeKind.TORUS,
            ShapeKind.ARROW,
            ShapeKind.BOX);
    private static final double CLOSE = 1e-6;

    /** Only a torus's triangles reach outside its solid. */
    private static final double INTO_THE_HOLE = 0.003;

    @Test
    void theClosestPointsLieOnTheShapesAndNoOthersAreCloser() {
        int meeting = 0;
        for (int seed = 0; seed < SEEDS; seed++) {
            try {
                meeting += check(seed) ? 1 : 0;
            } catch (AssertionError e) {
                throw new AssertionError("With seed " + seed + ": " + e.getMessage(), e);
            }
        }
        assertThat(meeting).isBetween(SEEDS / 5, SEEDS * 4 / 5);
    }

    private static boolean check(int seed) {
        Random random = new Random(seed * 7919L);
        SceneGraph graph = new SceneGraph(Instant.EPOCH);
        UpAxis up = seed % 2 == 0 ? UpAxis.Y : UpAxis.Z;
        Display usual = Display.DEFAULT;
        graph.writer()
                .setDisplay(new Display(
                        up,
                        usual.background(),
                        usual.toneMapping(),
                        usual.exposure(),
                        usual.shadows(),
                        null,
                        usual.environmentIntensity(),
                        false));
        boolean isStretched = seed % 3 == 0;
        Vector3d center = seed % 5 == 0 ? new Vector3d(500_000, 6_200_000, 30) : new Vector3d();
        Placed a = place(graph, "a", random, center, isStretched);
        Placed b = place(graph, "b", random, center, isStretched);
        graph.writer().commit(1);
        Scope scope = new Scope(graph, 0, Selection.COLLIDING, true, RandomScene.LIMITS);
        Distance gap = Distance.start(scope, "a", "b", true, Double.POSITIVE_INFINITY)
                .finish()
                .orElseThrow();
        Vector3d onA = gap.a().point().toJoml();
        Vector3d onB = gap.b().point().toJoml();

        assertThat(onA.distance(onB)).isCloseTo(gap.distance(), within(CLOSE));
        assertThat(List.of(a.outside(onA), b.outside(onB))).allMatch(outside -> outside < CLOSE);
        assertThat(Collisions.start(scope, new Collisions.Request("a", "b", true, List.of()))
                        .finish()
                        .isEmpty())
                .isEqualTo(gap.distance() > 0);
        assertThat(Distance.start(scope, "a", "b-drawn", true, 99)
                        .finish()
                        .orElseThrow()
                        .distance())
                .isBetween(
                        gap.distance() - (b.kind() == ShapeKind.TORUS ? INTO_THE_HOLE : CLOSE), gap.distance() + 0.03);
        for (int turn = 0; gap.distance() > 0 && turn < 300; turn++) {
            double step = Math.pow(0.1, turn % 4);
            Vector3d nearA = vector(random, step).add(onA);
            Vector3d nearB = vector(random, step).add(onB);
            if (a.outside(nearA) <= 0) {
                assertThat(isStretched ? nearA.distance(onB) : b.outside(nearA)).isGreaterThan(gap.distance() - CLOSE);
            }
            if (b.outside(nearB) <= 0) {
                assertThat(isStretched ? nearB.distance(onA) : a.outside(nearB)).isGreaterThan(gap.distance() - CLOSE);
            }
        }
        return gap.distance() == 0;
    }

    /** With a node beside it that has the shape's triangles as a stored mesh. */
    private static Placed place(SceneGraph graph, String id, Random random, Vector3d center, boolean isStretched) {
        ShapeKind kind = KINDS.get(random.nextInt(KINDS.size()));
        Shape shape = new Shape(kind, Map.of());
        Pose pose = new Pose.Trs(
                Vec3.of(vector(random, 0.7).add(center)),
                random.nextInt(3) == 0
                        ? Quat.IDENTITY
                        : Quat.normalized(
                                random.nextGaussian(),
                                random.nextGaussian(),
                                random.nextGaussian(),
                                random.nextGaussian()),
                isStretched ? Vec3.of(vector(random, 0.6).add(-1, 1, 1)) : Vec3.ONE);
        Mesh drawn = shape.geometry(graph.display().up()).baked();
        graph.writer()
                .setMesh(
                        id,
                        MeshSource.builder()
                                .positions(IntStream.range(0, 9 * drawn.primitiveCount())
                                        .mapToDouble(i -> drawn.positions()
                                                .get(3 * drawn.indices().get(i / 3) + i % 3))
                                        .toArray())
                                .build());
        Components.Builder own = Components.NONE.toBuilder();
        own.mesh = new MeshRef.BuiltIn(shape);
        graph.writer().create(id, SceneGraph.ROOT, pose, own.build());
        own.mesh = new MeshRef.Stored(id);
        graph.writer().create(id + "-drawn", SceneGraph.ROOT, pose, own.build());
        return new Placed(kind, pose.toMatrix().invertAffine(), graph.display().up());
    }

    private static Vector3d vector(Random random, double size) {
        return new Vector3d(
                random.nextDouble(-size, size), random.nextDouble(-size, size), random.nextDouble(-size, size));
    }

    /** A shape of the default size. */
    private record Placed(ShapeKind kind, Matrix4d fromWorld, UpAxis up) {
        /** How far outside the shape a point is, in the shape's own space; 0 or less for one inside. */
        double outside(Vector3d point) {
            Vector3d p = fromWorld.transformPosition(point, new Vector3d());
            double y = up == UpAxis.Y ? p.y : p.z;
            double r = Math.hypot(p.x, up == UpAxis.Y ? p.z : p.y);
            return switch (kind) {
                case SPHERE -> p.length() - 0.5;
                case CAPSULE -> Math.hypot(r, Math.max(0, Math.abs(y) - 0.25)) - 0.25;
                case TORUS -> Math.hypot(r - 0.5, y) - 0.15;
                case CYLINDER -> frustum(r, y, -0.5, 0.5, 0.5, 0.5);
                case CONE -> frustum(r, y, -0.5, 0.5, 0.5, 0);
                case ARROW -> Math.min(frustum(r, y, -0.5, 0.025, 0.3, 0.025), frustum(r, y, 0.3, 0.0625, 0.5, 0));
                default -> p.absolute().sub(0.5, 0.5, 0.5).max(new Vector3d()).length();
            };
        }

        private static double frustum(double r, double y, double bottom, double wide, double top, double narrow) {
            if (y >= bottom && y <= top && r <= wide + (narrow - wide) * (y - bottom) / (top - bottom)) {
                return 0;
            }
            return Math.min(
                    Line2D.ptSegDist(wide, bottom, narrow, top, r, y),
                    Math.min(
                            Line2D.ptSegDist(-1e-9, bottom, wide, bottom, r, y),
                            Line2D.ptSegDist(-1e-9, top, narrow, top, r, y)));
        }
    }
}
