package dev.diorama.guard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BudgetTest {
    private static final int MIB = 1 << 20;

    private final Budget budget = new Budget(120 * MIB, Duration.ofMillis(20));

    @Test
    void smallAmountsAddUpAndGoBackWithTheirReservation() {
        try (Reservation request = Memory.open(budget)) {
            assertThatThrownBy(() -> IntStream.range(0, 2 * MIB).forEach(i -> Memory.reserve(100, "Work")))
                    .isInstanceOfSatisfying(
                            Refusal.class, refusal -> assertThat(refusal.kind()).isEqualTo(Refusal.Kind.TOO_LARGE));
            assertThat(budget.used()).isBetween(100L * MIB, budget.largeLimit());
        }
        assertThat(budget.used()).isZero();
    }

    @Test
    void largeWorkWaitsForOthersAndLeavesRoomForSmallWork() {
        Account scene = new Account(budget);
        scene.hold();
        scene.grow(budget.largeLimit(), "A scene");
        try (Reservation request = Memory.open(budget)) {
            assertThatThrownBy(() -> Memory.reserve(8 * MIB, "Work"))
                    .isInstanceOfSatisfying(
                            Refusal.class, refusal -> assertThat(refusal.kind()).isEqualTo(Refusal.Kind.BUSY));
            Memory.reserve(MIB, "Small work");

            budget.addReclaimer(Budget.Reclaimable.IDLE_SCENES, () -> {
                scene.set(0);
                return true;
            });
            Memory.reserve(8 * MIB, "Work");
            assertThat(budget.used()).isEqualTo(9L * MIB);
        }
    }
}
