package dev.diorama.web.access;

import dev.diorama.store.Secrets;
import jakarta.servlet.http.HttpServletRequest;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.event.ApplicationStartedEvent;
import org.springframework.boot.diagnostics.FailureAnalyzedException;
import org.springframework.boot.web.server.autoconfigure.ServerProperties;
import org.springframework.context.event.EventListener;
import org.springframework.security.crypto.keygen.KeyGenerators;
import org.springframework.stereotype.Component;

/** The tokens that the service knows, and the access that a request has by them. */
@Component
class Tokens {
    private static final int GENERATED_BYTES = 20;

    /** The one that may write comes first. */
    private final List<Token> known = new ArrayList<>();

    private final boolean generated;
    private final boolean alwaysRequired;
    private final AtomicReference<@Nullable String> unprinted = new AtomicReference<>();

    Tokens(AccessSettings settings, ServerProperties server, Secrets secrets) {
        String write = checked("diorama.token", settings.token());
        String read = checked("diorama.read-token", settings.readToken());
        if (!read.isEmpty() && read.equals(write)) {
            throw new FailureAnalyzedException(
                    "diorama.token and diorama.read-token are the same, so every reader could write.", "Change one.");
        }
        InetAddress address = server.getAddress();
        generated = write.isEmpty();
        alwaysRequired = !generated || !read.isEmpty() || address == null || !address.isLoopbackAddress();
        if (generated) {
            write = secrets.getOrCreate("token", Tokens::generate);
            unprinted.set(write);
        }
        known.add(new Token(write, Access.WRITE));
        if (!read.isEmpty()) {
            known.add(new Token(read, Access.READ));
        }
    }

    private static String checked(String setting, String value) {
        String token = value.strip();
        if (!token.chars().allMatch(character -> character >= ' ' && character <= '~')) {
            throw new FailureAnalyzedException(
                    setting + " has a character that an HTTP header cannot carry.", "Use printable ASCII.");
        }
        return token;
    }

    private static String generate() {
        return HexFormat.of()
                .formatHex(KeyGenerators.secureRandom(GENERATED_BYTES).generateKey());
    }

    boolean isRequiredOf(HttpServletRequest request) {
        return alwaysRequired || !new Addressing(request).staysOnLoopback();
    }

    Access accessOf(HttpServletRequest request) {
        if (!isRequiredOf(request)) {
            return Access.WRITE;
        }
        Optional<Token> token = Bearer.of(request).isPresent()
                ? sentWith(request)
                : signedInWith(request).stream().findFirst();
        return token.map(Token::access).orElse(Access.NONE);
    }

    Optional<Token> sentWith(HttpServletRequest request) {
        return Bearer.of(request)
                .flatMap(offered ->
                        known.stream().filter(token -> token.matches(offered)).findFirst());
    }

    List<Token> signedInWith(HttpServletRequest request) {
        return known.stream().filter(token -> token.hasCookieIn(request)).toList();
    }

    boolean isGenerated() {
        return generated;
    }

    @EventListener(ApplicationStartedEvent.class)
    void printIfSureToBeNeeded() {
        if (alwaysRequired) {
            printGeneratedOnce();
        }
    }

    void printGeneratedOnce() {
        String token = unprinted.getAndSet(null);
        if (token != null) {
            System.out.println("\nA token is needed and diorama.token is not set, so one was generated."
                    + "\n  Token     " + token
                    + "\nSign in to the pages with it, and send it as 'Authorization: Bearer <token>'.");
        }
    }
}
