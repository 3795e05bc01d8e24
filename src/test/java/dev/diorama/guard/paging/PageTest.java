package dev.diorama.guard.paging;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.diorama.guard.Budget;
import dev.diorama.guard.Memory;
import dev.diorama.guard.Refusal;
import dev.diorama.guard.Reservation;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The pages only claim their size, so that the real budget fills and the heap does not. */
class PageTest {
    private static final long TENTH = Budget.HEAP.limit() / 10;

    private final AtomicInteger loads = new AtomicInteger();
    private final List<Page<Integer>> pages = IntStream.range(0, 40)
            .mapToObj(number -> new Page<>("page " + number, TENTH, () -> {
                loads.incrementAndGet();
                return number;
            }))
            .toList();

    @AfterEach
    void giveTheBudgetBack() {
        pages.forEach(Page::evict);
    }

    @Test
    void pagesOfFourTimesTheBudgetAreLoadedInTurnWhileAHeldOneStays() {
        try (Reservation unused = Memory.open()) {
            pages.get(0).hold();
            for (int number = 0; number < pages.size(); number++) {
                assertThat(pages.get(number).get()).isEqualTo(number);
                assertThat(Budget.HEAP.used()).isLessThanOrEqualTo(Budget.HEAP.limit());
            }
            assertThat(pages.get(0).ifLoaded()).isZero();
        }
        assertThat(loads).hasValue(40);
        assertThat(pages.get(1).ifLoaded()).isNull();
        assertThat(pages.get(1).get()).isOne();
    }

    @Test
    void thePageThatWorkReadsStaysChargedWhileOthersAreLoaded() {
        try (Reservation unused = Memory.open()) {
            pages.get(0).get();
            CompletableFuture.runAsync(() -> pages.subList(1, 40).forEach(Page::get))
                    .join();
            assertThat(pages.get(0).ifLoaded()).isZero();
            assertThat(pages.get(1).ifLoaded()).isNull();
        }
    }

    @Test
    void anEvictedValueThatIsStillReadIsNotLoadedAgain() {
        Page<byte[]> page = new Page<>("read", TENTH, () -> new byte[1]);
        byte[] read = page.get();
        pages.forEach(Page::get);
        assertThat(page.ifLoaded()).isNull();
        assertThat(page.get()).isSameAs(read);
        page.evict();
    }

    @Test
    void holdingMoreThanTheBudgetIsRefusedAsTooLarge() {
        assertThatThrownBy(() -> Memory.inScratch(() -> pages.forEach(Page::hold)))
                .isInstanceOfSatisfying(
                        Refusal.class, refusal -> assertThat(refusal.kind()).isEqualTo(Refusal.Kind.TOO_LARGE));
    }

    @Test
    void requestsDoNotWaitAndShareOneLoad() {
        CompletableFuture<String> stored = new CompletableFuture<>();
        Page<String> page = new Page<>("slow", 100, () -> {
            loads.incrementAndGet();
            return stored.join();
        });
        CompletableFuture<?> first = page.request();
        CompletableFuture<?> second = page.request();
        assertThat(page.ifLoaded()).isNull();
        assertThat(first).isNotDone();

        stored.complete("content");
        assertThat(page.get()).isEqualTo("content");
        CompletableFuture.allOf(first, second).join();
        assertThat(loads).hasValue(1);
    }

    @Test
    void aLoadThatFailedIsTriedAgain() {
        Page<String> page = new Page<>("flaky", 100, () -> {
            if (loads.incrementAndGet() == 1) {
                throw Refusal.unavailable("The store is away.");
            }
            return "content";
        });
        assertThatThrownBy(() -> page.request().join()).hasRootCauseMessage("The store is away.");
        page.request().join();
        assertThat(page.ifLoaded()).isEqualTo("content");
    }
}
