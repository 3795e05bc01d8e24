package dev.diorama.physics.capture;

import static dev.diorama.scene.SceneGraph.NONE;
import static dev.diorama.scene.SceneGraph.ROOT;

import dev.diorama.geometry.math.Pose;
import dev.diorama.guard.Memory;
import dev.diorama.guard.Refusal;
import dev.diorama.physics.form.Geometry;
import dev.diorama.physics.form.Member;
import dev.diorama.query.QueryLimits;
import dev.diorama.scene.Posing;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.body.RigidBody;
import dev.diorama.scene.component.Components;
import dev.diorama.scene.component.Controllers;
import dev.diorama.scene.component.Joint;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntCollection;
import it.unimi.dsi.fastutil.ints.IntLinkedOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import org.joml.Matrix4d;

/** Copies bodies from a scene, whose lock the caller holds. */
public final class BodyCapture {
    private static final int BYTES_PER_NODE = 512;

    /**
     * What was found.
     *
     * @param bodies each after those above it
     * @param leftAlone for each node that has a {@code body} and cannot move, a sentence that says why
     */
    public record Result(List<BodySpec> bodies, List<String> leftAlone) {}

    private record Below(int node, Matrix4d matrix) {}

    private final SceneGraph graph;
    private final SceneAtTime scene;
    private final Posing now;
    private final Posing formed;
    private final IntSet chosen = new IntLinkedOpenHashSet();

    /** For each body below another: that one, and the matrix of the body's parent in its space. */
    private final Int2ObjectMap<Below> owners = new Int2ObjectOpenHashMap<>();

    private final List<String> leftAlone = new ArrayList<>();

    /** The bodies stand where they are at {@code time}. What is animated within one is held as it is at {@code formTime}. */
    public BodyCapture(SceneGraph graph, double time, double formTime, QueryLimits limits) {
        this.graph = graph;
        this.scene = new SceneAtTime(graph, formTime, limits);
        this.now = new Posing(graph, time);
        this.formed = new Posing(graph, formTime);
    }

    /** All nodes that have a {@code body}. */
    public Result all(int mostBodies) {
        return of(scene.index.nodesWith(RigidBody.TYPE), mostBodies);
    }

    /** These nodes, each with all of its subtree that is not among them, whether they have a {@code body} or not. */
    public Result of(IntCollection nodes, int mostBodies) {
        if (nodes.size() > mostBodies) {
            throw Refusal.tooLarge(String.format(
                    Locale.ROOT,
                    "There are more than the limit of %,d bodies. The setting is diorama.limits.rigid-bodies.",
                    mostBodies));
        }
        IntArrayList ordered = new IntArrayList(nodes);
        ordered.unstableSort((a, b) -> graph.depth(a) != graph.depth(b)
                ? Integer.compare(graph.depth(a), graph.depth(b))
                : Long.compare(graph.ordinal(a), graph.ordinal(b)));
        // The deepest first, since whether a node has geometry of its own depends on the bodies below it.
        for (int i = ordered.size() - 1; i >= 0; i--) {
            choose(ordered.getInt(i));
        }
        return new Result(
                ordered.intStream()
                        .filter(chosen::contains)
                        .mapToObj(this::capture)
                        .toList(),
                leftAlone);
    }

    /** One body of a scene, as {@link #all} would give it. */
    public BodySpec one(int node) {
        IntArrayList within = new IntArrayList();
        for (int at = node; at != NONE; at = graph.nextInSubtree(at, node)) {
            if (graph.components(at).has(RigidBody.TYPE)) {
                within.add(at);
            }
        }
        Result result = of(within, Integer.MAX_VALUE);
        if (!chosen.contains(node)) {
            throw Refusal.invalid(leftAlone.get(leftAlone.size() - 1));
        }
        return result.bodies().get(0);
    }

    private void choose(int node) {
        Components own = graph.components(node);
        Joint joint = own.get(Joint.TYPE);
        String reason = !own.list(Controllers.TYPE).isEmpty()
                ? "its controllers move it"
                : joint != null && joint.mimic() != null
                        ? "its joint mimics another"
                        : !scene.scope.sees(node) || !hasGeometry(node) ? "it has no solid geometry" : null;
        if (reason == null) {
            chosen.add(node);
        } else {
            leftAlone.add("Node " + Refusal.quote(graph.id(node)) + " is not simulated, since " + reason + ".");
        }
    }

    private boolean hasGeometry(int top) {
        for (int node = top; node != NONE; ) {
            boolean belongs = node == top || (!chosen.contains(node) && !isPinned(node) && !scene.scope.skips(node));
            if (belongs && scene.scope.partCount(node) > 0) {
                return true;
            }
            node = belongs ? scene.index.next(node, top) : scene.index.nextOutside(node, top);
        }
        return false;
    }

    private boolean isPinned(int node) {
        return graph.frameOf(node) == ROOT;
    }

    /** Matrices are multiplied down from the body, so they stay the same to the last digit wherever it goes. */
    private BodySpec capture(int top) {
        List<Member> members = new ArrayList<>();
        List<String> pinned = new ArrayList<>();
        Deque<Below> waiting = new ArrayDeque<>(List.of(new Below(top, new Matrix4d())));
        for (Below next = waiting.poll(); next != null; next = waiting.poll()) {
            Memory.reserve(BYTES_PER_NODE, "Copying the bodies");
            Geometry geometry = scene.geometry(next.node());
            if (geometry != null) {
                members.add(new Member(geometry, Pose.Affine.of(next.matrix())));
            }
            for (int child = graph.firstChild(next.node()); child != NONE; child = graph.nextSibling(child)) {
                if (scene.scope.skips(child)) {
                    continue;
                }
                if (isPinned(child)) {
                    pinned.add(graph.id(child));
                } else if (chosen.contains(child)) {
                    owners.put(child, new Below(top, next.matrix()));
                } else {
                    waiting.add(new Below(
                            child, next.matrix().mulAffine(formed.local(child).toMatrix(), new Matrix4d())));
                }
            }
        }
        BodyState state = BodyState.of(graph, top);
        Below owner = owners.get(top);
        int frame = graph.frameOf(top);
        Matrix4d frameWorld = now.world(frame);
        return new BodySpec(
                graph.id(top),
                graph.ordinal(top),
                state,
                frameWorld.mulAffine(state.localMatrix(), new Matrix4d()),
                owner == null ? frameWorld : owner.matrix(),
                owner == null ? BodySpec.NONE : graph.ordinal(owner.node()),
                state.joint() == null || frame == ROOT
                        ? BodySpec.NONE
                        : graph.ordinal(owner == null ? scene.linkOf(frame) : owner.node()),
                members,
                pinned);
    }
}
