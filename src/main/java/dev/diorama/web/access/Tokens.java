package dev.diorama.web.access;

import dev.diorama.guard.Refusal;
import dev.diorama.service.access.NamedTokens;
import dev.diorama.service.access.Permit;
import dev.diorama.store.database.Secrets;
import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.net.InetAddress;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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
    private record Verdict(Optional<Credential> sent, List<Credential> signedIn, Duration heldBack) {}

    record Identity(Access access, Permit permit) {
        static final Identity NOBODY = new Identity(Access.NONE, Permit.ALL);
    }

    private record Need(Optional<String> cause) {}

    /** The one that may write comes first. */
    private final List<Token> known = new ArrayList<>();

    private final NamedTokens named;
    private final Guesses guesses;
    private final boolean generated;

    /** Null if every request needs a token. */
    private final @Nullable LocalTrust localTrust;

    private final AtomicReference<@Nullable String> unprinted = new AtomicReference<>();

    Tokens(AccessSettings settings, ServerProperties server, Secrets secrets, NamedTokens named, Clock clock) {
        this.named = named;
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

    /** A named token counts even where none is needed, so that its limits and its name hold there too. */
    Identity identify(HttpServletRequest request) {
        Optional<String> shared = ShareParameter.of(request);
        if (shared.isPresent()) {
            return findNamed(shared.get())
                    .map(Tokens::requireShareable)
                    .map(this::identityOf)
                    .orElse(Identity.NOBODY);
        }
        Optional<String> bearer = Bearer.of(request);
        if (bearer.filter(NamedSecret::looksLikeOne).isEmpty() && !isRequiredOf(request)) {
            return new Identity(Access.WRITE, Permit.ALL);
        }
        return (bearer.isPresent()
                        ? sentWith(request)
                        : signedInWith(request).stream().findFirst())
                .map(this::identityOf)
                .orElse(Identity.NOBODY);
    }

    private Identity identityOf(Credential token) {
        return new Identity(token.access(), token.named() == null ? Permit.ALL : named.permitOf(token.named()));
    }

    private static Credential requireShareable(Credential token) {
        if (token.named() == null || !token.named().isShareable()) {
            throw new Refusal(
                    Refusal.Kind.FORBIDDEN,
                    "'share' takes only a read token that has 'scenes'."
                            + " An address is easily seen by others, so revoke this one if it has been passed on.");
        }
        return token;
    }

    Optional<Credential> sentWith(HttpServletRequest request) {
        return verdict(request).sent();
    }

    List<Credential> signedInWith(HttpServletRequest request) {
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
        Optional<Credential> sentNamed = bearer.flatMap(this::findNamed);
        List<Credential> signedInNamed = findNamed(cookies);
        List<String> wrong = Stream.concat(
                        bearer.stream()
                                .filter(offered -> sentNamed.isEmpty()
                                        && known.stream().noneMatch(token -> token.matches(offered))),
                        cookies.stream()
                                .filter(cookie -> !NamedSecret.isCookieOfOne(cookie)
                                        && known.stream().noneMatch(token -> token.isOwn(cookie)))
                                .map(Cookie::getValue))
                .toList();
        Duration wait = guesses.admit(request.getRemoteAddr(), wrong);
        // Behind a proxy all callers have one address. A long token always counts, so no guesser shuts its users out.
        List<Token> open = known.stream()
                .filter(token -> wait.isZero() || !token.isGuessable())
                .toList();
        return new Verdict(
                sentNamed.or(() -> bearer.flatMap(offered -> open.stream()
                        .filter(token -> token.matches(offered))
                        .findFirst()
                        .map(Token::credential))),
                Stream.concat(
                                open.stream()
                                        .filter(token -> cookies.stream().anyMatch(token::isOwn))
                                        .map(Token::credential),
                                signedInNamed.stream())
                        .toList(),
                wait);
    }

    private Optional<Credential> findNamed(String secret) {
        return NamedSecret.looksLikeOne(secret)
                ? withCookieValues(List.of(Token.cookieValueOf(secret))).stream()
                        .findFirst()
                : Optional.empty();
    }

    private List<Credential> findNamed(List<Cookie> cookies) {
        return withCookieValues(cookies.stream()
                .filter(NamedSecret::isCookieOfOne)
                .map(Cookie::getValue)
                .toList());
    }

    private List<Credential> withCookieValues(List<String> values) {
        Map<String, String> byHash = new HashMap<>();
        values.forEach(value -> byHash.put(NamedSecret.hashOfCookie(value), value));
        return named.withHashes(byHash.keySet()).entrySet().stream()
                .map(found ->
                        NamedSecret.credential(found.getValue(), Objects.requireNonNull(byHash.get(found.getKey()))))
                .toList();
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
