package dev.diorama.web.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.http.HttpServletRequest;
import java.util.Optional;
import org.springframework.http.HttpHeaders;
import org.springframework.util.StringUtils;
import org.springframework.web.socket.WebSocketHttpHeaders;

/** Finds the token that a request offers. */
final class Bearer {
    private static final String SCHEME = "Bearer ";
    /** A browser lets a page set no header of a WebSocket but its list of subprotocols. */
    private static final String SUBPROTOCOL = "bearer.";

    private Bearer() {}

    static Optional<String> of(HttpServletRequest request) {
        String header = request.getHeader(HttpHeaders.AUTHORIZATION);
        if (header != null && StringUtils.startsWithIgnoreCase(header, SCHEME)) {
            return Optional.of(header.substring(SCHEME.length()).strip());
        }
        return HeaderLists.of(request, WebSocketHttpHeaders.SEC_WEBSOCKET_PROTOCOL)
                .filter(protocol -> protocol.startsWith(SUBPROTOCOL))
                .findFirst()
                .map(protocol -> unescape(protocol.substring(SUBPROTOCOL.length())));
    }

    static String unescape(String token) {
        try {
            return StringUtils.uriDecode(token, UTF_8);
        } catch (IllegalArgumentException notEscaped) {
            return token;
        }
    }
}
