package dev.diorama.physics.capture;

import dev.diorama.geometry.math.Boxes;
import dev.diorama.guard.Memory;
import dev.diorama.physics.form.Geometry;
import dev.diorama.query.QueryLimits;
import dev.diorama.scene.Branches;
import dev.diorama.scene.SceneGraph;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** Copies the obstacles within some regions from a scene, whose lock the caller holds. */
public final class ObstacleCapture {
    private static final int BYTES_PER_OBSTACLE = 512;

    private ObstacleCapture() {}

    /**
     * In the order of their creation, which is the same wherever the scene is loaded.
     *
     * @param isBody takes an ordinal
     * @param pinned the nodes below bodies that are no part of them
     */
    public static List<ObstacleSpec> within(
            Regions regions,
            SceneGraph graph,
            double time,
            LongPredicate isBody,
            List<String> pinned,
            QueryLimits limits) {
        SceneAtTime scene = new SceneAtTime(graph, time, limits);
        List<ObstacleSpec> found = new ArrayList<>();
        IntArrayList waiting = new IntArrayList();
        IntConsumer add = waiting::add;
        Branches.forEachBelow(scene.index, SceneGraph.ROOT, add);
        pinned.stream()
                .mapToInt(graph::find)
                .filter(node -> node != SceneGraph.NONE)
                .forEach(add);
        double[] box = new double[Boxes.STRIDE];
        while (!waiting.isEmpty()) {
            int branch = waiting.popInt();
            boolean isNode = Branches.isNode(branch);
            Branches.box(scene.index, branch, box);
            if ((isNode && isBody.test(graph.ordinal(branch)))
                    || !regions.touch(box)
                    || (isNode && scene.scope.skips(branch))) {
                continue;
            }
            ObstacleSpec obstacle = isNode ? capture(scene, branch, regions) : null;
            if (obstacle != null) {
                found.add(obstacle);
            }
            Branches.forEachBelow(scene.index, branch, add);
        }
        found.sort(Comparator.comparingLong(ObstacleSpec::ordinal));
        return found;
    }

    private static @Nullable ObstacleSpec capture(SceneAtTime scene, int node, Regions regions) {
        double[] box = Boxes.newEmpty();
        double[] partBox = new double[Boxes.STRIDE];
        for (int part = 0; part < scene.scope.partCount(node); part++) {
            scene.index.partBox(node, part, partBox);
            Boxes.include(box, 0, partBox, 0);
        }
        Geometry geometry = regions.touch(box) ? scene.geometry(node) : null;
        if (geometry == null || !(geometry.hasSurface() || geometry.tiled() != null)) {
            return null;
        }
        Memory.reserve(BYTES_PER_OBSTACLE, "Copying the obstacles");
        int link = scene.linkOf(node);
        return new ObstacleSpec(
                scene.graph.ordinal(node),
                scene.graph.id(link),
                scene.graph.ordinal(link),
                geometry,
                scene.index.worldMatrix(node),
                box,
                scene.isDriven(node));
    }
}
