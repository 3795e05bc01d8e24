package dev.diorama.guard.isolation;

import java.nio.ByteBuffer;

/** Work for a child process. An implementation is public, and has a public constructor without parameters. */
public interface NativeJob {
    /**
     * Does the work, or throws a {@code Refusal} whose message continues a sentence about the input.
     *
     * @param input direct and little-endian
     */
    byte[] run(int[] arguments, ByteBuffer input);
}
