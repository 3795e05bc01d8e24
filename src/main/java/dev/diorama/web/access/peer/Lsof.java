package dev.diorama.web.access.peer;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.Inet4Address;
import java.net.InetSocketAddress;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** For systems without Linux's tables, such as macOS. Unless root runs it, lsof sees only its own user's sockets. */
final class Lsof implements SocketTable {
    private static final int LONGEST_SECONDS = 5;

    @Override
    public OptionalLong ownerOf(InetSocketAddress client, InetSocketAddress server) throws IOException {
        // No lookups of hosts or ports, and no warnings. It prints "u<uid>" for a process, and "n<ends>" for its files.
        Process lsof = new ProcessBuilder("lsof", "-nPw", "-Fun", "-iTCP:" + client.getPort())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        CompletableFuture.delayedExecutor(LONGEST_SECONDS, TimeUnit.SECONDS).execute(lsof::destroyForcibly);
        try (InputStream output = lsof.getInputStream()) {
            String wanted = "n" + text(client) + "->" + text(server);
            OptionalLong user = OptionalLong.empty();
            for (String line : new String(output.readAllBytes(), UTF_8).lines().toList()) {
                if (line.matches("u\\d+")) {
                    user = OptionalLong.of(Long.parseLong(line.substring(1)));
                } else if (line.equals(wanted)) {
                    return user;
                }
            }
            return OptionalLong.empty();
        }
    }

    /** IPv6 has one loopback address. */
    private static String text(InetSocketAddress end) {
        return (end.getAddress() instanceof Inet4Address ? end.getAddress().getHostAddress() : "[::1]") + ":"
                + end.getPort();
    }
}
