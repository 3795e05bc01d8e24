package dev.diorama.model.fbx.motion;

import dev.diorama.guard.Refusal;

/** Bounds the time that sampling takes: layers and inherited scales let a small file ask for any amount of it. */
public final class Effort {
    /** Some seconds' work. */
    private static final long STEPS = 50_000_000;

    private static final int STEPS_PER_BYTE = 8;

    private long left;

    public Effort(int fileBytes) {
        left = STEPS + (long) STEPS_PER_BYTE * fileBytes;
    }

    public void spend(long steps) {
        left -= steps;
        if (left < 0) {
            throw Refusal.tooLarge("The FBX's animations take too long to work out. Export fewer of them, or as GLB.");
        }
    }
}
