package dev.diorama.web.stream;

import dev.diorama.guard.Refusal;
import dev.diorama.service.runtime.Settings;
import dev.diorama.web.access.Addressing;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Collections;
import java.util.Enumeration;
import java.util.HashMap;
import java.util.Map;
import org.springframework.http.HttpHeaders;
import org.springframework.http.server.ServletServerHttpRequest;
import org.springframework.http.server.ServletServerHttpResponse;
import org.springframework.stereotype.Component;
import org.springframework.web.socket.WebSocketHttpHeaders;
import org.springframework.web.socket.server.HandshakeHandler;
import org.springframework.web.socket.server.support.DefaultHandshakeHandler;

/** Turns a request into a stream. It is opened by an ordinary route, so a bad request gets an ordinary problem. */
@Component
public final class Streams {
    private final HandshakeHandler handshake = new DefaultHandshakeHandler();
    private final StreamHandler handler;
    private final int mostViewers;

    Streams(StreamHandler handler, Settings settings) {
        this.mostViewers = settings.limits().viewers();
        this.handler = handler;
    }

    public void open(StreamRequest stream, HttpServletRequest request, HttpServletResponse response)
            throws IOException {
        if (!"websocket".equalsIgnoreCase(request.getHeader(HttpHeaders.UPGRADE))) {
            throw Refusal.unparseable("This route is a WebSocket, and the request has no 'Upgrade: websocket'."
                    + " A proxy must pass that header on.");
        }
        if (handler.viewers() >= mostViewers) {
            throw new Refusal(
                    Refusal.Kind.BUSY,
                    "There are " + mostViewers + " viewers already. The setting is diorama.limits.viewers.");
        }
        try (ServletServerHttpResponse answer = new ServletServerHttpResponse(response)) {
            Map<String, Object> attributes = new HashMap<>(Map.of(StreamRequest.ATTRIBUTE, stream));
            HttpServletRequest offered =
                    new Addressing(request).staysOnLoopback() ? withoutCompression(request) : request;
            handshake.doHandshake(new ServletServerHttpRequest(offered), answer, handler, attributes);
        }
    }

    /** On one machine it only costs time. The container grants it whenever it sees the offer. */
    private static HttpServletRequest withoutCompression(HttpServletRequest request) {
        return new HttpServletRequestWrapper(request) {
            @Override
            public Enumeration<String> getHeaders(String name) {
                return WebSocketHttpHeaders.SEC_WEBSOCKET_EXTENSIONS.equalsIgnoreCase(name)
                        ? Collections.emptyEnumeration()
                        : super.getHeaders(name);
            }
        };
    }
}
