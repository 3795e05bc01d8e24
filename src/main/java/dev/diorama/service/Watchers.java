package dev.diorama.service;

import dev.diorama.scene.SceneGraph;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Who wants to hear that a scene has changed. A scene can be watched before it exists. */
@Component
public final class Watchers {
    /**
     * Sees a scene as each commit leaves it, those of other instances too. The scene is locked meanwhile, so it must only
     * copy what it needs, and must not throw.
     */
    @FunctionalInterface
    public interface Witness {
        void committed(SceneGraph graph);
    }

    private final Map<String, Set<Runnable>> byScene = new ConcurrentHashMap<>();
    private final Map<String, Witness> witnesses = new ConcurrentHashMap<>();

    /** {@code watcher} runs on the writer's thread, so it must only pass the word on. Returns what ends the watch. */
    public Runnable watch(String scene, Runnable watcher) {
        byScene.compute(scene, (id, watchers) -> {
            Set<Runnable> all = watchers != null ? watchers : ConcurrentHashMap.newKeySet();
            all.add(watcher);
            return all;
        });
        return () -> byScene.computeIfPresent(scene, (id, watchers) -> {
            watchers.remove(watcher);
            return watchers.isEmpty() ? null : watchers;
        });
    }

    /** A scene has one witness at most. Returns what dismisses it. */
    public Runnable witness(String scene, Witness witness) {
        witnesses.put(scene, witness);
        return () -> witnesses.remove(scene, witness);
    }

    @Nullable
    Witness witnessOf(String scene) {
        return witnesses.get(scene);
    }

    Set<String> watched() {
        return Collections.unmodifiableSet(byScene.keySet());
    }

    void changed(String scene) {
        byScene.getOrDefault(scene, Set.of()).forEach(Runnable::run);
    }
}
