package dev.diorama.web.stream;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * Runs the steps of streams, a few for each scene at a time. A step waits while its scene is being written or replayed,
 * so each scene has threads of its own, and none waits for another's.
 */
final class SceneLanes {
    private static final int STEPS_AT_ONCE = Runtime.getRuntime().availableProcessors() + 1;

    /** A stream has one step at most in it. */
    private static final class Lane {
        final Deque<Runnable> waiting = new ArrayDeque<>();
        int running;
    }

    private final Map<String, Lane> lanes = new HashMap<>();
    private final Executor threads;

    SceneLanes(Executor threads) {
        this.threads = threads;
    }

    /** Its tasks must not throw. */
    Executor of(String scene) {
        return step -> {
            if (add(scene, step)) {
                threads.execute(() -> drain(scene));
            }
        };
    }

    /** Returns whether it needs another thread. */
    private synchronized boolean add(String scene, Runnable step) {
        Lane lane = lanes.computeIfAbsent(scene, first -> new Lane());
        lane.waiting.add(step);
        boolean hasRoom = lane.running < STEPS_AT_ONCE;
        lane.running += hasRoom ? 1 : 0;
        return hasRoom;
    }

    private void drain(String scene) {
        for (Runnable step = next(scene); step != null; step = next(scene)) {
            step.run();
        }
    }

    private synchronized @Nullable Runnable next(String scene) {
        Lane lane = requireNonNull(lanes.get(scene));
        Runnable step = lane.waiting.poll();
        if (step == null && --lane.running == 0) {
            lanes.remove(scene);
        }
        return step;
    }
}
