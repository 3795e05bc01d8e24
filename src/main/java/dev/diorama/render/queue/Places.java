package dev.diorama.render.queue;

import dev.diorama.guard.Refusal;
import java.util.HashMap;
import java.util.Map;

/**
 * Limits the pictures that are under way. One scene may fill the queue, but that keeps no other out: a scene with less
 * than an equal share still gets a place, up to twice the queue's length in all.
 */
public final class Places {
    private final int length;
    private final Map<String, Integer> byScene = new HashMap<>();
    private int taken;

    public Places(int length) {
        this.length = length;
    }

    public synchronized void take(String scene) {
        int held = byScene.getOrDefault(scene, 0);
        int share = Math.max(1, length / (byScene.size() + (held == 0 ? 1 : 0)));
        if (taken >= (held < share ? 2L * length : length)) {
            throw Refusal.busy("The render queue is full: it holds " + length + ". Try again in a moment.");
        }
        byScene.put(scene, held + 1);
        taken++;
    }

    public synchronized void giveBack(String scene) {
        byScene.computeIfPresent(scene, (key, held) -> held == 1 ? null : held - 1);
        taken--;
    }
}
