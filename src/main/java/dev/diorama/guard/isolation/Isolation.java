package dev.diorama.guard.isolation;

import dev.diorama.guard.Limits;
import dev.diorama.guard.Refusal;
import java.nio.ByteBuffer;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/** A pool of child processes, each started when it is first needed and then kept warm. */
public final class Isolation {
    private static final int MOST_CHILDREN = Math.min(4, Runtime.getRuntime().availableProcessors());
    private static final Semaphore TURNS = new Semaphore(MOST_CHILDREN, true);
    private static final Deque<Child> IDLE = new ConcurrentLinkedDeque<>();

    private Isolation() {}

    /** Runs a job under the caps that follow from the limits. {@code subject} starts a refusal, as in "The FBX file". */
    public static byte[] run(
            Class<? extends NativeJob> job, String subject, ByteBuffer input, Limits limits, int... arguments) {
        return run(new Call(job, subject, input, arguments, limits, Caps.of(input.remaining(), limits)));
    }

    static byte[] run(Call call) {
        TURNS.acquireUninterruptibly();
        try {
            Child warm = IDLE.poll();
            // A warm child may have been ended from outside, or harmed by an earlier file, so its death proves nothing.
            byte[] output = warm == null ? null : attempt(warm, call);
            output = output != null ? output : attempt(new Child(ChildCommand.builder()), call);
            if (output == null) {
                throw Refusal.invalid(call.subject() + " is damaged: its decoder crashed on it.");
            }
            return output;
        } finally {
            TURNS.release();
        }
    }

    private static byte @Nullable [] attempt(Child child, Call call) {
        try {
            return child.serve(call);
        } finally {
            if (child.isWorthKeeping()) {
                IDLE.push(child);
            } else {
                child.end();
            }
        }
    }
}
