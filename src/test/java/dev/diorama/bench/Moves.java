package dev.diorama.bench;

import dev.diorama.geometry.math.Vec3;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.joml.Quaterniond;
import org.joml.Vector3d;

/** One frame's new local poses: indices into a {@link Layout}, with three and four numbers for each. */
final class Moves {
    static final List<String> MOTIONS = List.of("still", "sparse", "all");

    private static final double LONGEST_STEP = 0.25;
    private static final double WIDEST_BEND = 0.1;

    final int[] nodes;
    final double[] positions;
    final double[] rotations;

    private Moves(Layout layout, int[] nodes, Random random) {
        this.nodes = nodes;
        positions = new double[nodes.length * 3];
        rotations = new double[nodes.length * 4];
        for (int i = 0; i < nodes.length; i++) {
            Layout.Node node = layout.nodes().get(nodes[i]);
            Vec3 home = node.position();
            Vector3d p = direction(random).mul(random.nextDouble(LONGEST_STEP)).add(home.toJoml());
            double widest = node.role() == Layout.Role.LEAF ? Math.PI : WIDEST_BEND;
            Vector3d axis = node.hasCube() ? direction(random) : new Vector3d(0, 1, 0);
            Quaterniond q = new Quaterniond().fromAxisAngleRad(axis, random.nextDouble(-widest, widest));
            System.arraycopy(new double[] {p.x, p.y, p.z}, 0, positions, i * 3, 3);
            System.arraycopy(new double[] {q.x, q.y, q.z, q.w}, 0, rotations, i * 4, 4);
        }
    }

    /** Frames to play in a loop. Each mover has two poses in it, so that no move writes what is already there. */
    static List<Moves> loop(Layout layout, String motion) {
        Random random = new Random(2);
        int[] all = IntStream.range(0, layout.nodes().size()).toArray();
        return switch (motion) {
            case "still" -> List.of(new Moves(layout, new int[0], random));
            case "sparse" -> sparse(layout, random);
            case "all" -> List.of(new Moves(layout, all, random), new Moves(layout, all, random));
            default -> throw new IllegalArgumentException("There is no motion '" + motion + "'");
        };
    }

    private static List<Moves> sparse(Layout layout, Random random) {
        int[] cubes = IntStream.range(0, layout.nodes().size())
                .filter(node -> layout.nodes().get(node).hasCube())
                .toArray();
        IntArrays.shuffle(cubes, random);
        int share = cubes.length / 100;
        List<Moves> frames = new ArrayList<>();
        for (int frame = 0; frame < 200; frame++) {
            int from = frame % 100 * share;
            frames.add(new Moves(layout, Arrays.copyOfRange(cubes, from, from + share), random));
        }
        return frames;
    }

    private static Vector3d direction(Random random) {
        return new Vector3d(random.nextGaussian(), random.nextGaussian(), random.nextGaussian()).normalize();
    }
}
