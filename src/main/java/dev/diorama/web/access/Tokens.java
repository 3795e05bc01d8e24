package dev.diorama.web.access;

import dev.diorama.store.database.Secrets;
import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.net.InetAddress;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.event.ApplicationStartedEvent;
import org.springframework.boot.diagnostics.FailureAnalyzedException;
import org.springframework.boot.web.server.autoconfigure.ServerProperties;
import org.springframework.context.event.EventListener;
import org.springframework.http.HttpHeaders;
import org.springframework.security.crypto.keygen.KeyGenerators;
import org.springframework.stereotype.Component;

/** The tokens that the service knows, and the access that a request has by them. */
@Component
class Tokens {
    private static final int GENERATED_BYTES = 20;

    /** What a request's token and cookies are good for. It is judged once, so that all who ask are told the same. */
    private record Verdict(Optional<Token> sent, List<Token> signedIn, Duration heldBack) {}

    private record Need(Optional<String> cause) {}

    /** The one that may write comes first. */
    private final List<Token> known = new ArrayList<>();

    private final Guesses guesses;
    private final boolean generated;

    /** Null if every request needs a token. */
    private final @Nullable LocalTrust localTrust;

    private final AtomicReference<@Nullable String> unprinted = new AtomicReference<>();

    Tokens(AccessSettings settings, ServerProperties server, Secrets secrets, Clock clock) {
        guesses = new Guesses(clock);
        String write = checked("diorama.token", settings.token());
        String read = checked("diorama.read-token", settings.readToken());
        if (!read.isEmpty() && read.equals(write)) {
            throw new FailureAnalyzedException(
                    "diorama.token and diorama.read-token are the same, so every reader could write.", "Change one.");
        }
        InetAddress address = server.getAddress();
        generated = write.isEmpty();
        localTrust = generated && read.isEmpty() && address != null && address.isLoopbackAddress()
                ? new LocalTrust(address)
                : null;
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
        return localTrust == null || causeOfNeed(request).isPresent();
    }

    /** Why this request needs a token although the service's own user needs none. */
    Optional<String> causeOfNeed(HttpServletRequest request) {
        if (localTrust == null) {
            return Optional.empty();
        }
        Need need = request.getAttribute(Need.class.getName()) instanceof Need earlier
                ? earlier
                : new Need(localTrust.objection(request));
        request.setAttribute(Need.class.getName(), need);
        return need.cause();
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
        return verdict(request).sent();
    }

    List<Token> signedInWith(HttpServletRequest request) {
        return verdict(request).signedIn();
    }

    /** Tells a caller whose token was not looked at when it will be. Returns the seconds, or 0 if it was. */
    long tellWait(HttpServletRequest request, HttpServletResponse response) {
        long seconds = verdict(request).heldBack().plusMillis(999).toSeconds();
        if (seconds > 0) {
            response.setHeader(HttpHeaders.RETRY_AFTER, Long.toString(seconds));
        }
        return seconds;
    }

    private Verdict verdict(HttpServletRequest request) {
        Verdict verdict =
                request.getAttribute(Verdict.class.getName()) instanceof Verdict earlier ? earlier : judge(request);
        request.setAttribute(Verdict.class.getName(), verdict);
        return verdict;
    }

    /** A cookie follows from its token, so it is a guess like any other. */
    private Verdict judge(HttpServletRequest request) {
        Optional<String> bearer = Bearer.of(request);
        List<Cookie> cookies = Token.cookiesIn(request);
        if (bearer.isEmpty() && cookies.isEmpty()) {
            return new Verdict(Optional.empty(), List.of(), Duration.ZERO);
        }
        List<String> wrong = Stream.concat(
                        bearer.stream().filter(offered -> known.stream().noneMatch(token -> token.matches(offered))),
                        cookies.stream()
                                .filter(cookie -> known.stream().noneMatch(token -> token.isOwn(cookie)))
                                .map(Cookie::getValue))
                .toList();
        Duration wait = guesses.admit(request.getRemoteAddr(), wrong);
        // Behind a proxy all callers have one address. A long token always counts, so no guesser shuts its users out.
        List<Token> open = known.stream()
                .filter(token -> wait.isZero() || !token.isGuessable())
                .toList();
        return new Verdict(
                bearer.flatMap(offered ->
                        open.stream().filter(token -> token.matches(offered)).findFirst()),
                open.stream()
                        .filter(token -> cookies.stream().anyMatch(token::isOwn))
                        .toList(),
                wait);
    }

    boolean isGenerated() {
        return generated;
    }

    @EventListener(ApplicationStartedEvent.class)
    void printIfSureToBeNeeded() {
        if (localTrust == null) {
            printGeneratedOnce("");
        }
    }

    /** Tells the operator, at the first request that is refused, why it was and what to do. */
    void reportRefusal(HttpServletRequest request) {
        causeOfNeed(request).ifPresent(cause -> printGeneratedOnce("\nA request was refused because " + cause + "."));
    }

    private void printGeneratedOnce(String occasion) {
        String token = unprinted.getAndSet(null);
        if (token != null) {
            System.out.println(occasion + "\nA token is needed and diorama.token is not set, so one was generated."
                    + "\n  Token     " + token
                    + "\nSign in to the pages with it, and send it as 'Authorization: Bearer <token>'."
                    + "\nTo choose your own, set DIORAMA_TOKEN. docs/access.md has the rules.");
        }
    }
}
