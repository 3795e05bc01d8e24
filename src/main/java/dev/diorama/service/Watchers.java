package dev.diorama.service;

import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.stereotype.Component;

/** Who wants to hear that a scene has changed. A scene can be watched before it exists. */
@Component
public final class Watchers {
    private final Map<String, Set<Runnable>> byScene = new ConcurrentHashMap<>();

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

    Set<String> watched() {
        return Collections.unmodifiableSet(byScene.keySet());
    }

    void changed(String scene) {
        byScene.getOrDefault(scene, Set.of()).forEach(Runnable::run);
    }
}
