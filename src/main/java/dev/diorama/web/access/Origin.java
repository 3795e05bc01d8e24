package dev.diorama.web.access;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A page's origin, spelt as a browser does: in lower case, and without the port that its scheme implies. */
record Origin(String scheme, String host) {
    private static final Pattern URL =
            Pattern.compile("([a-z][a-z0-9+.-]*)://((?:[\\w.-]+|\\[[0-9a-f:.]+])(?::\\d+)?)([/?#].*)?");

    /** Reads an origin with nothing after it but perhaps a slash. */
    static Optional<Origin> parse(String text) {
        return match(text)
                .filter(url -> url.group(3) == null || url.group(3).equals("/"))
                .map(Origin::of);
    }

    static Optional<Origin> ofUrl(String url) {
        return match(url).map(Origin::of);
    }

    boolean isAt(String hostAndPort) {
        return host.equalsIgnoreCase(withoutImpliedPort(scheme, hostAndPort));
    }

    @Override
    public String toString() {
        return scheme + "://" + host;
    }

    private static Optional<Matcher> match(String text) {
        return Optional.of(URL.matcher(text.toLowerCase(Locale.ROOT))).filter(Matcher::matches);
    }

    private static Origin of(Matcher url) {
        return new Origin(url.group(1), withoutImpliedPort(url.group(1), url.group(2)));
    }

    private static String withoutImpliedPort(String scheme, String host) {
        String implied = scheme.equals("https") ? ":443" : ":80";
        return host.endsWith(implied) ? host.substring(0, host.length() - implied.length()) : host;
    }
}
