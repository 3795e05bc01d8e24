package dev.diorama.web.access;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class CompressionIT {
    @Test
    void aStreamIsCompressedOnlyIfItLeavesTheMachine() throws IOException {
        assertThat(handshake("127.0.0.1")).contains(" 101").doesNotContain("permessage-deflate");
        assertThat(handshake("192.0.2.1")).contains(" 101", "permessage-deflate");
    }

    /** The head of the answer to a browser at this address, whose request came through a proxy. */
    private static String handshake(String browser) throws IOException {
        String request = """
                GET /api/v1/scenes/any/stream HTTP/1.1
                Host: localhost
                Connection: Upgrade
                Upgrade: websocket
                Sec-WebSocket-Version: 13
                Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==
                Sec-WebSocket-Extensions: permessage-deflate
                X-Forwarded-For: %s
                Authorization: %s

                """.formatted(browser, Guarded.READER[1]);
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), Guarded.SERVER.port())) {
            socket.setSoTimeout(60_000);
            socket.getOutputStream().write(request.replace("\n", "\r\n").getBytes(UTF_8));
            return new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8))
                    .lines()
                    .takeWhile(line -> !line.isEmpty())
                    .collect(Collectors.joining("\n"));
        }
    }
}
