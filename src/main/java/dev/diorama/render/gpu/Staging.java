package dev.diorama.render.gpu;

import dev.diorama.guard.Refusal;
import java.nio.ByteBuffer;
import org.lwjgl.system.MemoryUtil;

/** Zeroed native memory on its way to or from the device. Unlike a direct buffer, it is freed at once. */
public final class Staging implements AutoCloseable {
    private final ByteBuffer bytes;

    public Staging(long size) {
        if (size > Integer.MAX_VALUE) {
            throw Refusal.tooLarge("The scene has an array of over 2 GiB, which cannot be drawn. Split the mesh.");
        }
        bytes = MemoryUtil.memCalloc((int) size);
    }

    public ByteBuffer bytes() {
        return bytes;
    }

    @Override
    public void close() {
        MemoryUtil.memFree(bytes.clear());
    }
}
