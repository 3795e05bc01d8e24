package dev.diorama.web.stream;

import static java.util.Objects.requireNonNull;

import org.springframework.web.socket.WebSocketSession;

/** What a client asked for when it connected. */
public record StreamRequest(String scene, boolean json, boolean durable) {
    static final String ATTRIBUTE = StreamRequest.class.getName();

    static StreamRequest of(WebSocketSession session) {
        return (StreamRequest) requireNonNull(session.getAttributes().get(ATTRIBUTE));
    }
}
