package dev.diorama.bench.load;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.jme3.bullet.PhysicsSpace;
import com.jme3.bullet.SolverMode;
import com.jme3.bullet.collision.shapes.BoxCollisionShape;
import com.jme3.bullet.collision.shapes.CollisionShape;
import com.jme3.bullet.objects.PhysicsBody;
import com.jme3.bullet.objects.PhysicsRigidBody;
import com.simsilica.mathd.Quatd;
import dev.diorama.bench.Layout;
import dev.diorama.geometry.math.Quat;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.json.JsonOutput;
import dev.diorama.physics.bullet.BulletLibrary;
import dev.diorama.physics.bullet.Jme;
import dev.diorama.physics.world.World;
import dev.diorama.scene.body.RigidBody;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Times {@code simulate} of 500 boxes over HTTP, alone and in the city, beside bare Bullet on the same bodies and step. */
public final class SimulateReport {
    private static final int BOXES = 500;
    private static final int SECONDS = 2;
    private static final int WARM_UP_ROUNDS = 8;
    private static final int ROUNDS = 15;
    private static final Vec3 SIZE = new Vec3(0.4, 0.5, 0.6);

    /** The floor lies just above the city's cubes. */
    private static final double FLOOR_TOP = 11;

    private record Box(Vec3 position, Quat rotation) {}

    private SimulateReport() {}

    public static void main(String[] args) throws IOException {
        List<Box> boxes = boxes();
        double[][] millis = new double[4][ROUNDS];
        try (Service service = new Service(List.of("-Xmx1g"))) {
            List<Stage> stages = List.of(
                    Stage.upload(service.client(), new Layout(List.of(), 0)),
                    Stage.upload(service.client(), Layout.named("city")));
            for (int round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
                millis[0][Math.max(0, round)] = bare(boxes, false);
                millis[1][Math.max(0, round)] = bare(boxes, true);
                for (int stage = 0; stage < stages.size(); stage++) {
                    millis[2 + stage][Math.max(0, round)] = simulate(stages.get(stage), boxes);
                }
            }
        }
        Table.start(
                BOXES + " boxes for " + SECONDS + " s: the median of " + ROUNDS + " rounds",
                "Side",
                "ms",
                "Against the first row",
                "Best, ms");
        List<String> names = List.of(
                "Bare Bullet",
                "With friction in two directions, as Diorama has it",
                "`simulate`",
                "`simulate` in city");
        for (int side = 0; side < names.size(); side++) {
            double[] own = millis[side];
            Table.line(
                    "| %s | %,.0f | %.2f× | %,.0f |",
                    names.get(side),
                    median(DoubleStream.of(own)),
                    median(IntStream.range(0, ROUNDS).mapToDouble(round -> own[round] / millis[0][round])),
                    DoubleStream.of(own).min().orElseThrow());
        }
    }

    /** Twenty layers of 25, each box turned at random. */
    private static List<Box> boxes() {
        Random random = new Random(1);
        return IntStream.range(0, BOXES)
                .mapToObj(i -> new Box(
                        new Vec3(0.9 * (i % 5), FLOOR_TOP + 0.5 + 0.9 * Math.floorDiv(i, 25), 0.9 * (i / 5 % 5)),
                        Quat.normalized(
                                random.nextGaussian(),
                                random.nextGaussian(),
                                random.nextGaussian(),
                                random.nextGaussian())))
                .toList();
    }

    private static double simulate(Stage stage, List<Box> boxes) {
        String children = boxes.stream()
                .map(box -> "{'position':%s,'rotation':%s,'mesh':{'shape':'box','size':%s},'body':true}"
                        .formatted(
                                JsonOutput.toText(box.position()),
                                JsonOutput.toText(box.rotation()),
                                JsonOutput.toText(SIZE)))
                .collect(Collectors.joining(","));
        stage.server()
                .post(
                        stage.path() + "/nodes",
                        "{'id':'heap','children':[{'position':[0," + (FLOOR_TOP - 0.25)
                                + ",0],'mesh':{'shape':'box','size':[100,0.5,100]}}," + children + "]}")
                .ok();
        long start = System.nanoTime();
        stage.post("/simulate", ("{\"seconds\":" + SECONDS + "}").getBytes(UTF_8));
        double millis = (System.nanoTime() - start) / 1e6;
        stage.server().delete(stage.path() + "/nodes/heap").ok();
        return millis;
    }

    /** With Bullet's own defaults, and no call back into Java for a pair. It builds the world, steps, and reads the poses. */
    private static double bare(List<Box> boxes, boolean twoDirections) {
        BulletLibrary.load();
        PhysicsBody.setDeactivationDeadline(2);
        long start = System.nanoTime();
        PhysicsSpace space = new PhysicsSpace(PhysicsSpace.BroadphaseType.DBVT);
        space.setOverlapFilterEnabled(false);
        if (twoDirections) {
            space.getSolverInfo().setMode(space.getSolverInfo().mode() | SolverMode.Use2Directions);
        }
        space.addCollisionObject(rigid(
                new BoxCollisionShape(50, 0.25f, 50), 0, new Box(new Vec3(0, FLOOR_TOP - 0.25, 0), Quat.IDENTITY)));
        CollisionShape shape = new BoxCollisionShape((float) SIZE.x() / 2, (float) SIZE.y() / 2, (float) SIZE.z() / 2);
        List<PhysicsRigidBody> bodies =
                boxes.stream().map(box -> rigid(shape, 120, box)).toList();
        bodies.forEach(space::addCollisionObject);
        for (int step = 0; step < SECONDS * World.STEPS_PER_SECOND; step++) {
            space.update((float) World.STEP, 0);
        }
        double lowest = bodies.stream()
                .mapToDouble(body -> body.getPhysicsLocationDp(null).y)
                .min()
                .orElseThrow();
        double millis = (System.nanoTime() - start) / 1e6;
        space.destroy();
        assertThat(lowest).as("the boxes lie on the floor").isBetween(FLOOR_TOP, FLOOR_TOP + 0.3);
        return millis;
    }

    private static PhysicsRigidBody rigid(CollisionShape shape, float mass, Box box) {
        PhysicsRigidBody body = new PhysicsRigidBody(shape, mass);
        body.setFriction((float) Math.sqrt(RigidBody.DEFAULT.friction()));
        body.setPhysicsLocationDp(Jme.doubles(box.position().toJoml()));
        body.setPhysicsRotationDp(new Quatd(
                box.rotation().x(),
                box.rotation().y(),
                box.rotation().z(),
                box.rotation().w()));
        return body;
    }

    private static double median(DoubleStream values) {
        return values.sorted().toArray()[ROUNDS / 2];
    }
}
