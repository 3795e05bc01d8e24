package dev.diorama.web.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.diorama.web.Client;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.Arrays;

/** The answer to a request that is sent to a test's server just as it is typed, with any Host and any path. */
record RawAnswer(int status, String text) {
    static RawAnswer to(Client server, String methodAndPath, String... headerLines) {
        boolean hasHost = Arrays.stream(headerLines).anyMatch(line -> line.startsWith("Host:"));
        StringBuilder request = new StringBuilder(methodAndPath + " HTTP/1.1\r\nConnection: close\r\n");
        request.append(hasHost ? "" : "Host: localhost:" + server.port() + "\r\n");
        Arrays.stream(headerLines).forEach(line -> request.append(line).append("\r\n"));
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), server.port())) {
            socket.setSoTimeout(60_000);
            socket.getOutputStream().write((request + "\r\n").getBytes(UTF_8));
            String text = new String(socket.getInputStream().readAllBytes(), UTF_8);
            return new RawAnswer(Integer.parseInt(text.split(" ", 3)[1]), text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
