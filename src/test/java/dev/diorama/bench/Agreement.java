package dev.diorama.bench;

import dev.diorama.query.Rays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.joml.Matrix4d;

/** Checks that both sides do the same job: they list the same cubes, with the same matrices. */
final class Agreement {
    /** In metres: what jMonkeyEngine's floats may be off by, kilometres from the origin. */
    private static final double ROUNDING = 0.005;

    private static final int FRAMES = 8;
    private static final int PICKS = 1000;

    private Agreement() {}

    /** Plays some frames of each motion, and returns the share of the cubes that a frame lists on average. */
    static double check(Layout layout, List<String> motions) {
        DioramaSide ours = new DioramaSide(layout);
        JmeSide theirs = new JmeSide(layout);
        double listed = 0;
        for (String motion : motions) {
            List<Moves> loop = Moves.loop(layout, motion);
            ours.prepare(loop);
            theirs.prepare(loop);
            for (int frame = 0; frame < FRAMES; frame++) {
                // An odd stride goes all the way round, and meets both sets of poses.
                listed += ours.frame(frame * 5);
                theirs.frame(frame * 5);
                compare(ours, theirs);
            }
        }
        long cubes = layout.nodes().stream().filter(Layout.Node::hasCube).count();
        return listed / (motions.size() * FRAMES) / cubes;
    }

    static void compare(DioramaSide ours, JmeSide theirs) {
        Map<Integer, Matrix4d> ourList = ours.visible();
        Map<Integer, Matrix4d> theirList = theirs.visible();
        Set<Integer> either = new HashSet<>(ourList.keySet());
        either.addAll(theirList.keySet());
        for (int cube : either) {
            boolean inBoth = ourList.containsKey(cube) && theirList.containsKey(cube);
            boolean agree = inBoth
                    ? ourList.get(cube).equals(theirList.get(cube), ROUNDING)
                    : Math.abs(theirs.reachIntoView(cube)) < ROUNDING;
            if (!agree) {
                throw new AssertionError("The sides disagree on cube " + cube + ": Diorama lists\n" + ourList.get(cube)
                        + "\nand jMonkeyEngine\n" + theirList.get(cube));
            }
        }
    }

    /** Casts the benchmark's rays on both sides, and returns the share of them that hit. */
    static double checkPicks(Layout layout, Side ours, Side theirs) {
        Rays rays = PickBenchmark.rays(layout);
        ours.prepare(rays);
        theirs.prepare(rays);
        int hits = 0;
        int disputed = 0;
        for (int ray = 0; ray < PICKS; ray++) {
            Side.Picked our = ours.pick(ray);
            Side.Picked their = theirs.pick(ray);
            hits += our == null ? 0 : 1;
            boolean agree = (our == null || their == null)
                    ? our == null && their == null
                    : our.cube().equals(their.cube()) && Math.abs(our.distance() - their.distance()) < ROUNDING;
            // With floats, a ray that grazes a cube's edge can go either way.
            if (!agree && ++disputed > PICKS / 500) {
                throw new AssertionError("The sides disagree on ray " + ray + ": " + our + " and " + their);
            }
        }
        return (double) hits / PICKS;
    }
}
