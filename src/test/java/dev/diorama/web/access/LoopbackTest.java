package dev.diorama.web.access;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LoopbackTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "localhost",
                "LocalHost:8080",
                "localhost.",
                "plant.localhost:1",
                "127.0.0.1",
                "127.255.3.4:80",
                "::1",
                "[::1]",
                "[::1]:8080",
                "0:0:0:0:0:0:0:1",
                "[::ffff:127.0.0.1]"
            })
    void theseAreThisMachine(String host) {
        assertThat(Loopback.isNamedBy(host)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "unknown",
                "localhost.example",
                "notlocalhost",
                "127.0.0.1.example",
                "127.0.0.256",
                "128.0.0.1",
                "0.0.0.0",
                "::",
                "[::2]",
                "[::1",
                "1:2",
                "cafe",
                "[face]",
                "localhost@plant.example",
                "localhost:x"
            })
    void theseAreNot(String host) {
        assertThat(Loopback.isNamedBy(host)).isFalse();
    }
}
