package dev.diorama.guard.isolation;

import dev.diorama.guard.Limits;
import java.nio.ByteBuffer;

/** One run of a job. */
@SuppressWarnings("ArrayRecordComponent") // Calls are never compared.
record Call(
        Class<? extends NativeJob> job, String subject, ByteBuffer input, int[] arguments, Limits limits, Caps caps) {}
