package dev.diorama.web.access;

import dev.diorama.web.access.peer.Connection;
import dev.diorama.web.access.peer.ConnectionOwners;
import jakarta.servlet.http.HttpServletRequest;
import java.net.InetAddress;
import java.util.Optional;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Decides which requests need no token, for a service on loopback that has none set. */
final class LocalTrust {
    private static final Logger LOG = LoggerFactory.getLogger(LocalTrust.class);
    private static final Pattern HTTP_1_1_OR_LATER = Pattern.compile("HTTP/(1\\.1|[2-9].*)");

    private final Optional<ConnectionOwners> owners;

    LocalTrust(InetAddress loopback) {
        owners = ConnectionOwners.ofThisSystem(loopback);
        if (owners.isEmpty()) {
            LOG.warn("This system does not say who owns a connection, so all its users get in without a token."
                    + " Set diorama.token if it has other users or a reverse proxy.");
        }
    }

    /** Why the request needs a token, as the end of a sentence; empty if it needs none. */
    Optional<String> objection(HttpServletRequest request) {
        if (!new Addressing(request).staysOnLoopback()) {
            return Optional.of("its Host or a forwarded header names something other than localhost");
        }
        if (!HTTP_1_1_OR_LATER.matcher(request.getProtocol()).matches()) {
            return Optional.of("it uses HTTP/1.0 or older, as a reverse proxy may");
        }
        return owners.flatMap(system -> switch (system.of(Connection.of(request))) {
            case TRUSTED -> Optional.empty();
            case OTHER_USER ->
                Optional.of("its connection belongs to another user of the service's machine, as a proxy's does");
            case UNKNOWN ->
                Optional.of(
                        "the system shows no open socket of the service's own user at the other end of its connection");
        });
    }
}
