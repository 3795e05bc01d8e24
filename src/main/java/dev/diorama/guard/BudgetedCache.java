package dev.diorama.guard;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Scheduler;
import org.jspecify.annotations.Nullable;

/** A cache whose values are {@link Cached}: they count towards the heap's budget, and go when memory is short. */
public final class BudgetedCache<K, V> {
    private record Entry<V>(Cached<V> holder, long bytes) {}

    private final Cache<K, Entry<V>> entries;

    /** {@code rules} says when else a value goes. */
    public BudgetedCache(Caffeine<Object, Object> rules, long mostBytes) {
        entries = rules.maximumWeight(mostBytes >> 10)
                .<K, Entry<V>>weigher((key, entry) -> (int) (entry.bytes() >> 10) + 1)
                .<K, Entry<V>>removalListener(
                        (key, entry, cause) -> requireNonNull(entry).holder().clear())
                .scheduler(Scheduler.systemScheduler())
                .executor(Runnable::run)
                .build();
    }

    public @Nullable V get(K key) {
        Entry<V> entry = entries.getIfPresent(key);
        return entry == null ? null : entry.holder().get();
    }

    /** For a value whose making was reserved for. Returns it. */
    public V put(K key, V value, long bytes) {
        Cached<V> holder = new Cached<>();
        holder.set(value, bytes);
        entries.put(key, new Entry<>(holder, bytes));
        return value;
    }

    public @Nullable V remove(K key) {
        V value = get(key);
        entries.invalidate(key);
        return value;
    }
}
