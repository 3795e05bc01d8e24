package dev.diorama.web.access.peer;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Supplier;

/** Tells who owns the client's end of each connection. The system is asked once for a connection. */
public final class ConnectionOwners {
    public enum Owner {
        /** The service's own user, or root. */
        TRUSTED,
        OTHER_USER,
        /** The client has closed its socket, or the system does not show it. */
        UNKNOWN
    }

    private static final long ROOT = 0;

    /** More than Tomcat keeps open. */
    private static final int REMEMBERED = 10_000;

    private final SocketTable table;
    private final long ownUser;
    private final Cache<String, Owner> known = Caffeine.newBuilder()
            .maximumSize(REMEMBERED)
            .executor(Runnable::run)
            .build();

    ConnectionOwners(SocketTable table, long ownUser) {
        this.table = table;
        this.ownUser = ownUser;
    }

    /** Empty if this system cannot tell. */
    public static Optional<ConnectionOwners> ofThisSystem(InetAddress loopback) {
        List<Supplier<SocketTable>> tables = System.getProperty("os.name").equals("Linux")
                ? List.of(SockDiag::new, () -> new ProcNetTcp(Path.of("/proc/net")))
                : List.of(Lsof::new);
        return firstWorking(tables, loopback);
    }

    /** A table works if it finds a connection of this process, whose owner is then the service's own user. */
    static Optional<ConnectionOwners> firstWorking(List<Supplier<SocketTable>> tables, InetAddress loopback) {
        return tables.stream().flatMap(table -> probe(table, loopback).stream()).findFirst();
    }

    private static Optional<ConnectionOwners> probe(Supplier<SocketTable> source, InetAddress loopback) {
        try (ServerSocket listener = new ServerSocket(0, 0, loopback);
                Socket client = new Socket(loopback, listener.getLocalPort())) {
            SocketTable table = source.get();
            OptionalLong self = table.ownerOf((InetSocketAddress) client.getLocalSocketAddress(), (InetSocketAddress)
                    client.getRemoteSocketAddress());
            return self.isPresent() ? Optional.of(new ConnectionOwners(table, self.getAsLong())) : Optional.empty();
        } catch (IOException | LinkageError unusable) {
            return Optional.empty();
        }
    }

    public Owner of(Connection connection) {
        Owner owner = known.getIfPresent(connection.id());
        if (owner == null) {
            owner = lookUp(connection);
            if (owner != Owner.UNKNOWN) {
                known.put(connection.id(), owner);
            }
        }
        return owner;
    }

    private Owner lookUp(Connection connection) {
        OptionalLong user;
        try {
            user = table.ownerOf(connection.client(), connection.server());
        } catch (IOException unanswered) {
            return Owner.UNKNOWN;
        }
        if (user.isEmpty()) {
            return Owner.UNKNOWN;
        }
        return user.getAsLong() == ownUser || user.getAsLong() == ROOT ? Owner.TRUSTED : Owner.OTHER_USER;
    }
}
