package dev.diorama.service.showcase;

import dev.diorama.geometry.math.Vec3;
import dev.diorama.material.Color;
import java.util.List;

/** Those who walk. Each follows a path, with one leg on keyframes and the other limbs as its mimic joints. */
final class People {
    private static final double METRES_PER_SECOND = 0.5;
    private static final double LEG = 0.3;
    private static final double SWING = 0.5;
    private static final String STRIDE = "stride";

    private People() {}

    static Piece walkers() {
        Piece people = new Piece("people", 0, Harbour.QUAY, 0);
        walker(people, "baker", Palette.CHALK, 2, List.of(new Vec3(-4.5, 0, 1.9), new Vec3(4.4, 0, 1.9)));
        walker(people, "postman", Palette.RED, 9.5, List.of(new Vec3(3, 0, 2.35), new Vec3(-4.5, 0, 2.35)));
        walker(
                people,
                "angler",
                Palette.OCHRE,
                5,
                List.of(
                        new Vec3(1.4, 0, 2.8),
                        new Vec3(-0.9, 0, 2.8),
                        new Vec3(-1.2, 0, 3.2),
                        new Vec3(-1.2, 0, 4.25),
                        new Vec3(-1.2, -0.11, 4.4),
                        new Vec3(-1.2, -0.11, 7.4)));
        return people;
    }

    private static void walker(Piece people, String name, Color coat, double headStart, List<Vec3> way) {
        Piece walker = people.add(name, 0, 0, 0).color(coat).travelling(way, METRES_PER_SECOND, headStart);
        walker.add("coat", 0, LEG - 0.04, 0).form(Form.TOWER, 0.27, 0.32, 0.2);
        walker.add("head", 0, 0.58, 0).form(Form.LUMP, 0.18, 0.17, 0.18).color(Palette.SKIN);
        walker.add("hat", 0, 0.71, 0).form(Form.SPIRE, 0.26, 0.12, 0.26);
        // A step takes as long as the foot needs to keep its place on the ground.
        double step = 2 * LEG * Math.sin(SWING) / METRES_PER_SECOND;
        leg(walker.add("left-hip", 0.06, LEG, 0).striding(STRIDE, SWING, step));
        leg(walker.add("right-hip", -0.06, LEG, 0).mimicking(STRIDE, -1));
        arm(walker.add("left-shoulder", 0.15, 0.55, 0).mimicking(STRIDE, -1));
        arm(walker.add("right-shoulder", -0.15, 0.55, 0).mimicking(STRIDE, 1));
    }

    private static void leg(Piece hip) {
        hip.add("leg", 0, -LEG / 2, 0).box(0.08, LEG, 0.08).color(Palette.NAVY);
    }

    private static void arm(Piece shoulder) {
        shoulder.add("arm", 0, -0.12, 0).box(0.06, 0.26, 0.06);
    }
}
