package dev.diorama.web.access.peer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.security.auth.module.UnixSystem;
import dev.diorama.web.access.peer.ConnectionOwners.Owner;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.ProtocolFamily;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.StandardProtocolFamily;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.List;
import java.util.OptionalLong;
import java.util.Queue;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class SocketTablesIT {
    private static final long SELF = new UnixSystem().getUid();
    private static final InetSocketAddress ANYWHERE = new InetSocketAddress(InetAddress.getLoopbackAddress(), 1);

    /** An IPv6 socket that connects to 127.0.0.1, as Java's do, has IPv4-mapped addresses. */
    static Stream<Arguments> tablesAndSockets() {
        return Stream.of(new SockDiag(), new ProcNetTcp(Path.of("/proc/net")), new Lsof())
                .flatMap(table -> Stream.of(
                        Arguments.of(table, StandardProtocolFamily.INET, "127.0.0.1"),
                        Arguments.of(table, StandardProtocolFamily.INET6, "127.0.0.1"),
                        Arguments.of(table, StandardProtocolFamily.INET6, "::1")));
    }

    @ParameterizedTest
    @MethodSource("tablesAndSockets")
    @SuppressWarnings("AddressSelection") // The addresses are literals.
    void aSocketHasAnOwnerUntilItIsClosed(SocketTable table, ProtocolFamily family, String address) throws IOException {
        assumeTrue(
                family == StandardProtocolFamily.INET
                        || NetworkInterface.getByInetAddress(InetAddress.getByName("::1")) != null,
                "This machine has no IPv6.");
        try (ServerSocket listener = new ServerSocket(0, 1, InetAddress.getByName(address))) {
            InetSocketAddress server = (InetSocketAddress) listener.getLocalSocketAddress();
            SocketChannel channel = SocketChannel.open(family);
            channel.connect(server);
            try (Socket accepted = listener.accept()) {
                InetSocketAddress client = (InetSocketAddress) accepted.getRemoteSocketAddress();
                assertThat(table.ownerOf(client, server)).hasValue(SELF);
                assertThat(table.ownerOf(client, new InetSocketAddress(server.getAddress(), 1)))
                        .isEmpty();
                channel.shutdownOutput();
                assertThat(table.ownerOf(client, server)).hasValue(SELF);
                // Linux still lists it, as root's.
                channel.close();
                assertThat(table.ownerOf(client, server)).isEmpty();
            }
        }
    }

    @Test
    void theServicesUserAndRootAreTrustedAndEachConnectionIsLookedUpOnce() {
        Queue<OptionalLong> answers = new ArrayDeque<>(
                List.of(OptionalLong.of(1000), OptionalLong.of(0), OptionalLong.of(33), OptionalLong.empty()));
        ConnectionOwners owners = new ConnectionOwners((client, server) -> answers.remove(), 1000);
        assertThat(Stream.of("own", "root's", "proxy's", "own", "proxy's", "closed")
                        .map(id -> owners.of(new Connection(id, ANYWHERE, ANYWHERE))))
                .containsExactly(
                        Owner.TRUSTED, Owner.TRUSTED, Owner.OTHER_USER, Owner.TRUSTED, Owner.OTHER_USER, Owner.UNKNOWN);
    }

    @Test
    void aTableThatMissesTheServicesOwnConnectionIsPassedOver() {
        SocketTable blind = new ProcNetTcp(Path.of("/nonexistent"));
        InetAddress loopback = InetAddress.getLoopbackAddress();
        assertThat(ConnectionOwners.firstWorking(List.of(() -> blind), loopback))
                .isEmpty();
        assertThat(ConnectionOwners.firstWorking(List.of(() -> blind, Lsof::new), loopback))
                .isPresent();
    }
}
