package dev.diorama.web.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.diorama.geometry.array.ContentHash;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Limits how fast one address can try tokens. Only different guesses count, so a client that repeats an outdated token
 * does not shut out its neighbours.
 */
final class Guesses {
    private static final int FREE_GUESSES = 20;
    private static final Duration PER_GUESS = Duration.ofSeconds(5);
    private static final int MOST_REMEMBERED = 32;
    private static final int MOST_ADDRESSES = 10_000;

    /** One holder usually has all the addresses that share this much. */
    private static final int IPV6_NETWORK_GROUPS = 4;

    private final Cache<String, Account> accounts = Caffeine.newBuilder()
            .maximumSize(MOST_ADDRESSES)
            .expireAfterAccess(Duration.ofHours(1))
            .build();
    private final InstantSource clock;

    Guesses(InstantSource clock) {
        this.clock = clock;
    }

    /**
     * Returns zero, and counts the wrong guesses, if the address may try now. Otherwise returns how long it must wait,
     * and then it must not learn whether it was right. An IPv6 address comes with all its eight groups.
     */
    Duration admit(String address, List<String> wrong) {
        String network =
                Arrays.stream(address.split(":", -1)).limit(IPV6_NETWORK_GROUPS).collect(Collectors.joining(":"));
        Account account =
                wrong.isEmpty() ? accounts.getIfPresent(network) : accounts.get(network, unused -> new Account());
        return account == null ? Duration.ZERO : account.admit(wrong, clock.instant());
    }

    private static final class Account {
        private final Deque<Long> recent = new ArrayDeque<>();

        /** Each guess puts this off by its cost. */
        private Instant paidOffAt = Instant.EPOCH;

        synchronized Duration admit(List<String> wrong, Instant now) {
            Duration wait = Duration.between(now, paidOffAt).minus(PER_GUESS.multipliedBy(FREE_GUESSES - 1));
            if (wait.compareTo(Duration.ZERO) > 0) {
                return wait;
            }
            for (String guess : wrong) {
                if (isNew(ByteBuffer.wrap(ContentHash.sha256().digest(guess.getBytes(UTF_8)))
                        .getLong())) {
                    paidOffAt = (paidOffAt.isAfter(now) ? paidOffAt : now).plus(PER_GUESS);
                }
            }
            return Duration.ZERO;
        }

        private boolean isNew(long digest) {
            if (recent.contains(digest)) {
                return false;
            }
            if (recent.size() == MOST_REMEMBERED) {
                recent.remove();
            }
            return recent.add(digest);
        }
    }
}
