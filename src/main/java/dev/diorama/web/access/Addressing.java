package dev.diorama.web.access;

import jakarta.servlet.http.HttpServletRequest;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.springframework.http.HttpHeaders;
import org.springframework.util.StringUtils;

/**
 * Where a request came from and which address it was sent to, by its own word and that of the proxies on its way.
 *
 * <p>No proxy needs to be listed as trusted. A forwarded header can only make a request less local, and a page of
 * another origin cannot send one without a preflight, which has none.
 */
public final class Addressing {
    private final HttpServletRequest request;

    public Addressing(HttpServletRequest request) {
        this.request = request;
    }

    public boolean staysOnLoopback() {
        return Stream.of(
                        Stream.of(request.getRemoteAddr()),
                        directHosts(),
                        forwarded("host", "X-Forwarded-Host"),
                        forwarded("for", "X-Forwarded-For"),
                        HeaderLists.of(request, "X-Real-IP"))
                .flatMap(Function.identity())
                .allMatch(Loopback::isNamedBy);
    }

    boolean isHttps() {
        return forwarded("proto", "X-Forwarded-Proto")
                .findFirst()
                .map(scheme -> scheme.equalsIgnoreCase("https") || scheme.equalsIgnoreCase("wss"))
                .orElseGet(request::isSecure);
    }

    /** Whether a page of this origin is one of the service's own. */
    boolean isSentTo(Origin origin) {
        // A proxy may end TLS without saying so, so only the other mismatch counts.
        boolean schemeFits = origin.scheme().equals("https") || (origin.scheme().equals("http") && !isHttps());
        return schemeFits && publicHosts().anyMatch(origin::isAt);
    }

    private Stream<String> publicHosts() {
        List<String> forwarded = forwarded("host", "X-Forwarded-Host").toList();
        return (forwarded.isEmpty() ? directHosts() : forwarded.stream())
                .flatMap(host -> Stream.concat(
                        Stream.of(host),
                        HeaderLists.of(request, "X-Forwarded-Port").map(port -> host + ":" + port)));
    }

    /** The two differ if the server is set to apply forwarded headers itself, which also hides them. */
    private Stream<String> directHosts() {
        return Stream.concat(
                HeaderLists.of(request, HttpHeaders.HOST),
                Stream.of(request.getServerName() + ":" + request.getServerPort()));
    }

    /** What every proxy gave for one parameter of RFC 7239's header, or in the older header of the same meaning. */
    private Stream<String> forwarded(String parameter, String olderHeader) {
        String start = parameter + "=";
        return Stream.concat(
                HeaderLists.of(request, "Forwarded")
                        .flatMap(proxy -> Arrays.stream(proxy.split(";", -1)))
                        .map(String::strip)
                        .filter(pair -> StringUtils.startsWithIgnoreCase(pair, start))
                        .map(pair -> pair.substring(start.length()).replace("\"", "")),
                HeaderLists.of(request, olderHeader));
    }
}
