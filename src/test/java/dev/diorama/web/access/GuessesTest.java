package dev.diorama.web.access;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class GuessesTest {
    private long seconds;
    private final Guesses guesses = new Guesses(() -> Instant.ofEpochSecond(1_000_000 + seconds));

    @Test
    void afterTwentyGuessesAnAddressGetsOneEveryFiveSeconds() {
        guess("192.0.2.1", 20);
        assertThat(guesses.admit("192.0.2.1", List.of())).hasSeconds(5);
        assertThat(guesses.admit("192.0.2.2", List.of("other"))).isZero();
        seconds = 4;
        assertThat(guesses.admit("192.0.2.1", List.of("early"))).hasSeconds(1);
        seconds = 5;
        assertThat(guesses.admit("192.0.2.1", List.of("one", "two"))).isZero();
        assertThat(guesses.admit("192.0.2.1", List.of())).hasSeconds(10);
        seconds = 1000;
        assertThat(guesses.admit("192.0.2.1", List.of("later"))).isZero();
    }

    @Test
    void anOutdatedTokenCountsOnce() {
        for (int i = 0; i < 100; i++) {
            assertThat(guesses.admit("192.0.2.1", List.of("outdated"))).isZero();
        }
    }

    @Test
    void anIpv6NetworkIsOneAddress() {
        guess("2001:db8:0:1:0:0:0:1", 20);
        assertThat(guesses.admit("2001:db8:0:1:0:0:0:2", List.of())).isPositive();
        assertThat(guesses.admit("2001:db8:0:2:0:0:0:1", List.of())).isZero();
    }

    private void guess(String address, int times) {
        for (int i = 0; i < times; i++) {
            assertThat(guesses.admit(address, List.of("guess" + i))).isZero();
        }
    }
}
