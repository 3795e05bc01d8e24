package dev.diorama.render.slice;

import static org.lwjgl.opengl.GL33C.*;

import java.util.concurrent.TimeUnit;

/** Keeps the device at most two slices behind the GL thread: one that it draws while the next is handed over. */
public final class Pacer {
    private static final long BETWEEN_CHECKS = TimeUnit.MILLISECONDS.toNanos(50);

    private long lastFence;

    /** Sends a slice off, and waits for the one before. {@code checkpoint} runs meanwhile, and may throw. */
    public void endSlice(Runnable checkpoint) {
        long before = lastFence;
        lastFence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
        glFlush();
        try {
            do {
                checkpoint.run();
            } while (before != 0 && glClientWaitSync(before, 0, BETWEEN_CHECKS) == GL_TIMEOUT_EXPIRED);
        } finally {
            if (before != 0) {
                glDeleteSync(before);
            }
        }
    }
}
