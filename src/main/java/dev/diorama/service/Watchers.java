package dev.diorama.service;

import dev.diorama.scene.SceneGraph;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Who wants to hear that a scene has changed. A scene can be watched before it exists. */
@Component
public final class Watchers {
    /**
     * Sees a scene as each commit leaves it, those of other instances too, and asks {@link SceneGraph#changes} what has
     * changed. The scene is locked meanwhile, so it must only copy what it needs, and must not throw.
     */
    @FunctionalInterface
    public interface Subscriber {
        void committed(SceneGraph graph);
    }

    private final Map<String, Set<Runnable>> byScene = new ConcurrentHashMap<>();
    private final Map<String, Set<Subscriber>> subscribers = new ConcurrentHashMap<>();
    private volatile Consumer<String> physics = scene -> {};

    /** {@code watcher} runs on the writer's thread, so it must only pass the word on. Returns what ends the watch. */
    public Runnable watch(String scene, Runnable watcher) {
        return add(byScene, scene, watcher);
    }

    /** For what must see every commit; a viewer only watches, and skips to the newest. Returns what ends the subscription. */
    public Runnable subscribe(String scene, Subscriber subscriber) {
        return add(subscribers, scene, subscriber);
    }

    private static <T> Runnable add(Map<String, Set<T>> sets, String scene, T member) {
        sets.compute(scene, (id, members) -> {
            Set<T> all = members != null ? members : ConcurrentHashMap.newKeySet();
            all.add(member);
            return all;
        });
        return () -> sets.computeIfPresent(scene, (id, members) -> {
            members.remove(member);
            return members.isEmpty() ? null : members;
        });
    }

    /** What tells the scene's subscribers of a commit; null if it has none. */
    @Nullable
    Consumer<SceneGraph> publisherOf(String scene) {
        Set<Subscriber> all = subscribers.get(scene);
        return all == null ? null : graph -> all.forEach(subscriber -> subscriber.committed(graph));
    }

    /** {@code stepper} hears of each write on this instance to a scene whose physics is running. It must only pass the word on. */
    public void watchPhysics(Consumer<String> stepper) {
        physics = stepper;
    }

    void physicsDue(String scene) {
        physics.accept(scene);
    }

    Set<String> watched() {
        return Collections.unmodifiableSet(byScene.keySet());
    }

    void changed(String scene) {
        byScene.getOrDefault(scene, Set.of()).forEach(Runnable::run);
    }
}
