package dev.diorama.render.queue;

import static dev.diorama.guard.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.guard.Caller;
import dev.diorama.guard.Refusal;
import dev.diorama.render.queue.Scheduler.Ticket;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** With one context, and the spare. A wrong order shows as a ticket that is refused for having waited too long. */
class SchedulerTest {
    private static final Duration BRIEFLY = Duration.ofMillis(20);
    private static final int SPARE = 1;

    private long now;
    private final Scheduler scheduler = new Scheduler(1, () -> now);

    @Test
    void scenesTakeTurnsHoweverManyPicturesEachHasWaiting() {
        Ticket a1 = scheduler.enter("a");
        Ticket a2 = scheduler.enter("a");
        Ticket a3 = scheduler.enter("a");
        Ticket b1 = scheduler.enter("b");
        Ticket b2 = scheduler.enter("b");
        Ticket c1 = scheduler.enter("c");

        for (Ticket ticket : new Ticket[] {a1, b1, c1, a2, b2, a3}) {
            assertThat(ticket.await(BRIEFLY)).isZero();
            ticket.release();
        }
    }

    @Test
    void theSpareIsForASceneThatHasWaitedAndHasNothingBeingDrawn() {
        scheduler.enter("heavy");
        Ticket sameScene = scheduler.enter("heavy");
        assertWaitsInVain(scheduler.enter("impatient"));
        Ticket light = scheduler.enter("light");

        pass(Scheduler.WAIT_FOR_SPARE);

        assertThat(light.await(BRIEFLY)).isEqualTo(SPARE);
        light.release();
        assertWaitsInVain(sameScene);
    }

    @Test
    void aPictureOnTheSpareYieldsAfterItsQuantumAndGetsMoreNextTime() {
        Ticket heavy = scheduler.enter("heavy");
        Ticket medium = onSpare("medium");
        Ticket light = scheduler.enter("light");
        pass(Scheduler.FIRST_QUANTUM);
        assertThat(medium.isPreempted()).isFalse();
        pass(Duration.ofMillis(1));
        assertThat(medium.isPreempted()).isTrue();
        assertThat(heavy.isPreempted()).isFalse();

        medium.release();
        Ticket again = medium.again();
        assertThat(light.await(BRIEFLY)).isEqualTo(SPARE);
        pass(Scheduler.FIRST_QUANTUM.multipliedBy(2));
        assertThat(light.isPreempted()).isFalse();
        pass(Scheduler.FIRST_QUANTUM);
        assertThat(light.isPreempted()).isTrue();
        light.release();
        assertThat(again.await(BRIEFLY)).isEqualTo(SPARE);
    }

    @Test
    void nothingIsPreemptedWhileNobodyWaits() {
        scheduler.enter("heavy");
        Ticket medium = onSpare("medium");
        pass(Duration.ofHours(1));

        assertThat(medium.isPreempted()).isFalse();
    }

    @Test
    void aContextThatCannotBeOpenedIsNotOfferedAgain() {
        Ticket heavy = scheduler.enter("heavy");
        Ticket light = onSpare("light").retireContext();
        pass(Duration.ofHours(1));
        assertWaitsInVain(scheduler.enter("third"));

        heavy.release();
        assertThat(light.await(BRIEFLY)).isZero();
    }

    @Test
    void aCallerThatLeavesGivesUpItsTurn() {
        Ticket first = scheduler.enter("a");
        Ticket abandoned = scheduler.enter("b");
        Ticket next = scheduler.enter("c");
        Caller gone = () -> true;

        assertRefused(
                () -> gone.serve(() -> abandoned.await(Duration.ofHours(1))), Refusal.Kind.UNAVAILABLE, null, "closed");
        first.release();
        assertThat(next.await(BRIEFLY)).isZero();
    }

    @Test
    void aSceneThatFillsTheQueueLeavesOthersTheirShareUpToTwiceItsLength() {
        Places places = new Places(4);
        for (String scene : "a a a a b b c d".split(" ", -1)) {
            places.take(scene);
        }
        assertRefused(() -> places.take("e"), Refusal.Kind.BUSY, null, "queue is full");

        places.giveBack("d");
        assertRefused(() -> places.take("a"), Refusal.Kind.BUSY, null, "queue is full");
        assertRefused(() -> places.take("b"), Refusal.Kind.BUSY, null, "queue is full");
        places.take("e");
    }

    private Ticket onSpare(String scene) {
        Ticket ticket = scheduler.enter(scene);
        pass(Scheduler.WAIT_FOR_SPARE);
        assertThat(ticket.await(BRIEFLY)).isEqualTo(SPARE);
        return ticket;
    }

    private void pass(Duration time) {
        now += time.toNanos();
    }

    private static void assertWaitsInVain(Ticket ticket) {
        assertRefused(() -> ticket.await(BRIEFLY), Refusal.Kind.BUSY, null, "busy with other pictures");
    }
}
