package dev.diorama.guard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Assertions on refusals. */
public final class Refusals {
    private Refusals() {}

    /** {@code pointer} is null where the refusal must have none; {@code cause} is a part of its message. */
    public static void assertRefused(ThrowingCallable work, Refusal.Kind kind, String pointer, String cause) {
        assertThatThrownBy(work).isInstanceOfSatisfying(Refusal.class, refusal -> {
            assertThat(refusal.detail()).contains(cause);
            assertThat(refusal.kind()).isEqualTo(kind);
            assertThat(refusal.pointer()).isEqualTo(pointer);
        });
    }
}
