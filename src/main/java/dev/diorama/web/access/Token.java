package dev.diorama.web.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletRequest;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/**
 * A token that is a setting, and the cookie that stands for it in a browser. The cookie follows from the secret alone, so every instance
 * knows it and nothing is stored. So does its name, since a browser shares cookies among all the ports of a host.
 */
final class Token {
    static final String COOKIE_PREFIX = "diorama-";

    private static final String HMAC = "HmacSHA256";
    private static final int TOO_LONG_TO_GUESS = 32;

    private final byte[] secret;
    private final Access access;
    private final String cookieName;
    private final String cookieValue;

    Token(String secret, Access access) {
        this.secret = secret.getBytes(UTF_8);
        this.access = access;
        this.cookieName = COOKIE_PREFIX + derive(this.secret, "cookie name").substring(0, 12);
        this.cookieValue = cookieValueOf(secret);
    }

    static String cookieValueOf(String secret) {
        return derive(secret.getBytes(UTF_8), "cookie value");
    }

    Credential credential() {
        return new Credential(access, null, cookieName, cookieValue);
    }

    boolean matches(String offered) {
        return isSame(offered, secret);
    }

    boolean isGuessable() {
        return secret.length < TOO_LONG_TO_GUESS;
    }

    /** The cookies that may stand for a token: of this service, or of another on the same host. */
    static List<Cookie> cookiesIn(HttpServletRequest request) {
        Cookie[] cookies = request.getCookies();
        return cookies == null
                ? List.of()
                : Arrays.stream(cookies)
                        .filter(cookie -> cookie.getName().startsWith(COOKIE_PREFIX))
                        .toList();
    }

    boolean isOwn(Cookie cookie) {
        return isSame(cookie.getValue(), cookieValue.getBytes(UTF_8))
                && cookie.getName().equals(cookieName);
    }

    /** The time that this takes depends only on the length of what is offered. */
    private static boolean isSame(String offered, byte[] known) {
        return MessageDigest.isEqual(offered.getBytes(UTF_8), known);
    }

    private static String derive(byte[] secret, String purpose) {
        try {
            Mac mac = Mac.getInstance(HMAC);
            mac.init(new SecretKeySpec(secret, HMAC));
            return HexFormat.of().formatHex(mac.doFinal(purpose.getBytes(UTF_8)));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every Java has " + HMAC, e);
        }
    }
}
