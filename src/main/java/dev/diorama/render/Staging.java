package dev.diorama.render;

import dev.diorama.guard.Refusal;
import java.nio.ByteBuffer;
import org.lwjgl.system.MemoryUtil;

/** Zeroed native memory on its way to or from the device. Unlike a direct buffer, it is freed at once. */
final class Staging implements AutoCloseable {
    private final ByteBuffer bytes;

    Staging(long size) {
        if (size > Integer.MAX_VALUE) {
            throw Refusal.tooLarge("The scene has an array of over 2 GiB, which cannot be drawn. Split the mesh.");
        }
        bytes = MemoryUtil.memCalloc((int) size);
    }

    ByteBuffer bytes() {
        return bytes;
    }

    @Override
    public void close() {
        MemoryUtil.memFree(bytes.clear());
    }
}
