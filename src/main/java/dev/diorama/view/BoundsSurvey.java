package dev.diorama.view;

import static dev.diorama.scene.SceneGraph.ROOT;

import dev.diorama.geometry.intersect.Planes;
import dev.diorama.geometry.math.Aabb;
import dev.diorama.geometry.math.Boxes;
import dev.diorama.scene.Branches;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.SpatialIndex;
import dev.diorama.view.camera.Cameras;
import dev.diorama.view.camera.Frustum;
import dev.diorama.view.camera.ViewRequest;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * The hierarchy's boxes, and what a view's planes make of each, for a person to look at. It goes level by level, so that
 * a limit cuts off the finest, and does not enter a box that is outside.
 */
public final class BoundsSurvey {
    public enum Verdict {
        INSIDE,
        CROSSING,
        OUTSIDE
    }

    /** A group in the child BVH under a wide parent has no node. */
    public record Box(@Nullable String node, Aabb bounds, Verdict verdict) {}

    public record Result(List<Box> boxes, boolean truncated) {}

    /** One of the {@link Branches}, with the planes that its parent's box crossed. */
    private record Entry(int branch, int mask) {}

    private final SpatialIndex index;
    private final Planes planes = new Planes();
    private final Queue<Entry> waiting = new ArrayDeque<>();
    private final double[] box = new double[Boxes.STRIDE];

    private BoundsSurvey(SpatialIndex index) {
        this.index = index;
    }

    public static Result of(SceneGraph graph, double time, ViewRequest view, int limit) {
        BoundsSurvey survey = new BoundsSurvey(graph.at(time));
        Frustum.planesOf(Cameras.place(graph, time, view), survey.planes);
        view.clip().forEach(survey.planes::add);
        return survey.run(limit);
    }

    private Result run(int limit) {
        List<Box> boxes = new ArrayList<>();
        queueBelow(ROOT, planes.allMask());
        while (!waiting.isEmpty() && boxes.size() < limit) {
            boxes.add(classify(waiting.remove()));
        }
        return new Result(boxes, !waiting.isEmpty());
    }

    private Box classify(Entry entry) {
        Branches.box(index, entry.branch(), box);
        String node = Branches.isNode(entry.branch()) ? index.id(entry.branch()) : null;
        Aabb bounds = Objects.requireNonNull(Boxes.toAabb(box, 0));
        int crossed = planes.classify(box, 0, entry.mask());
        if (crossed == Planes.OUTSIDE) {
            return new Box(node, bounds, Verdict.OUTSIDE);
        }
        queueBelow(entry.branch(), crossed);
        return new Box(node, bounds, crossed == 0 ? Verdict.INSIDE : Verdict.CROSSING);
    }

    private void queueBelow(int parent, int mask) {
        Branches.forEachBelow(index, parent, branch -> {
            Branches.box(index, branch, box);
            if (!Boxes.isEmpty(box, 0) && !(Branches.isNode(branch) && index.isHidden(branch))) {
                waiting.add(new Entry(branch, mask));
            }
        });
    }
}
