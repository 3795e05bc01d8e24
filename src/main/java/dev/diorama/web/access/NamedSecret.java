package dev.diorama.web.access;

import dev.diorama.geometry.array.ContentHash;
import dev.diorama.store.token.NamedToken;
import jakarta.servlet.http.Cookie;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import org.springframework.security.crypto.keygen.KeyGenerators;

/**
 * The secret of a named token. Its cookie's value follows from it, and the stored hash from that value, so one look-up
 * serves both and the store holds neither. It is random and long, so a quick hash is enough.
 */
final class NamedSecret {
    /** Tells it from the tokens that are settings, and lets a scanner of source code find it. */
    private static final String PREFIX = "dio_";

    private static final String COOKIE_PREFIX = Token.COOKIE_PREFIX + "named-";
    private static final int BYTES = 20;

    private NamedSecret() {}

    static String generate() {
        return PREFIX
                + HexFormat.of().formatHex(KeyGenerators.secureRandom(BYTES).generateKey());
    }

    static boolean looksLikeOne(String offered) {
        return offered.startsWith(PREFIX);
    }

    static boolean isCookieOfOne(Cookie cookie) {
        return cookie.getName().startsWith(COOKIE_PREFIX);
    }

    static String hashOf(String secret) {
        return hashOfCookie(Token.cookieValueOf(secret));
    }

    static String hashOfCookie(String value) {
        return ContentHash.of(value.getBytes(StandardCharsets.UTF_8));
    }

    static Credential credential(NamedToken token, String cookieValue) {
        return new Credential(
                token.writes() ? Access.WRITE : Access.READ, token, COOKIE_PREFIX + token.id(), cookieValue);
    }
}
