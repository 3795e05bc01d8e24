package dev.diorama.scene.change;

import com.github.benmanes.caffeine.cache.Caffeine;
import dev.diorama.guard.Budget;
import dev.diorama.guard.BudgetedCache;
import dev.diorama.guard.HeapSizes;
import java.time.Duration;
import java.util.List;

/**
 * The ids of a batch of poses. A list that a client sends again and again is one object, so that a graph can remember
 * its nodes, and the log that it has been stored.
 */
public final class IdList {
    /** A shorter list is as quick to look up as to recognise. */
    private static final int SHORTEST_SHARED = 16;

    private static final BudgetedCache<List<String>, IdList> SHARED = new BudgetedCache<>(
            Caffeine.newBuilder().expireAfterAccess(Duration.ofMinutes(1)), Budget.HEAP.limit() / 16);

    private final List<String> ids;
    private final long heapBytes;

    private IdList(List<String> ids, long heapBytes) {
        this.ids = ids;
        this.heapBytes = heapBytes;
    }

    /** Takes the list over. */
    public static IdList of(List<String> ids) {
        if (ids.size() < SHORTEST_SHARED) {
            return new IdList(ids, 0);
        }
        IdList known = SHARED.get(ids);
        if (known == null) {
            known = new IdList(
                    ids,
                    ids.stream()
                            .mapToLong(id -> HeapSizes.of(id) + Integer.BYTES)
                            .sum());
            SHARED.put(ids, known, known.heapBytes);
        }
        return known;
    }

    public List<String> ids() {
        return ids;
    }

    public int size() {
        return ids.size();
    }

    /** Whether it is worth remembering anything about. */
    public boolean isShared() {
        return heapBytes > 0;
    }

    public long heapBytes() {
        return heapBytes;
    }
}
