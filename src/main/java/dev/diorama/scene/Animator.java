package dev.diorama.scene;

import dev.diorama.guard.Cached;
import dev.diorama.guard.Memory;
import dev.diorama.guard.Reservation;
import dev.diorama.scene.kernel.Appearances;
import dev.diorama.scene.kernel.BvhGroups;
import dev.diorama.scene.kernel.NodeTable;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * Makes the scene's state at a time when a reader asks for it. Readers of one time share an overlay, and one whose readers'
 * reservations have all ended is filled anew, since to allocate its columns costs as much as to fill them.
 */
final class Animator {
    private static final int BYTES_PER_ANIMATED_NODE = 16;
    private static final int MOST_KEPT = 4;

    /** Guarded by the animator. */
    private static final class Kept {
        final Cached<AnimationOverlay> overlay = new Cached<>();
        boolean isCurrent;
        int readers;
    }

    private final NodeTable nodes;
    private final BvhGroups groups;
    private final Appearances appearances;
    private final IntSet lively;

    /** Readers that race make the same value. */
    private final Cached<AnimatedNodes> animated = new Cached<>();

    private final Deque<Kept> kept = new ArrayDeque<>();

    Animator(NodeTable nodes, BvhGroups groups, Appearances appearances, IntSet lively) {
        this.nodes = nodes;
        this.groups = groups;
        this.appearances = appearances;
        this.lively = lively;
    }

    synchronized void posesChanged() {
        kept.forEach(entry -> entry.isCurrent = false);
    }

    synchronized void structureChanged() {
        animated.clear();
        kept.forEach(entry -> entry.overlay.clear());
        kept.clear();
    }

    AnimatedNodes animated(SceneGraph graph) {
        AnimatedNodes known = animated.get();
        if (known == null) {
            known = new AnimatedNodes(graph, nodes, lively);
            animated.set(known, (long) known.nodes.length * BYTES_PER_ANIMATED_NODE + nodes.slotLimit() / 4);
        }
        return known;
    }

    AnimationOverlay at(SceneGraph graph, double time) {
        AnimationOverlay shared = share(time);
        if (shared != null) {
            return shared;
        }
        Kept entry = takeIdle();
        AnimationOverlay overlay = entry.overlay.get();
        overlay = overlay != null ? overlay : new AnimationOverlay(graph, nodes, appearances, animated(graph));
        overlay.reset(time);
        new AnimationPass(graph, nodes, groups, appearances, overlay).run();
        entry.overlay.set(overlay, overlay.heapBytes());
        publish(entry);
        return overlay;
    }

    private synchronized @Nullable AnimationOverlay share(double time) {
        for (Kept entry : kept) {
            AnimationOverlay overlay = entry.overlay.get();
            if (overlay != null && entry.isCurrent && (overlay.time() == time || !overlay.animated.dependsOnTime())) {
                addReader(entry);
                return overlay;
            }
        }
        return null;
    }

    private synchronized Kept takeIdle() {
        Kept idle =
                kept.stream().filter(entry -> entry.readers == 0).findFirst().orElseGet(Kept::new);
        kept.remove(idle);
        return idle;
    }

    private synchronized void publish(Kept entry) {
        entry.isCurrent = true;
        addReader(entry);
        kept.add(entry);
        if (kept.size() > MOST_KEPT) {
            kept.remove().overlay.clear();
        }
    }

    /** A reader with no reservation never says when it is done. */
    private void addReader(Kept entry) {
        entry.readers++;
        Reservation reservation = Memory.current();
        if (reservation.isOpen()) {
            reservation.onClose(() -> removeReader(entry));
        }
    }

    private synchronized void removeReader(Kept entry) {
        entry.readers--;
    }
}
