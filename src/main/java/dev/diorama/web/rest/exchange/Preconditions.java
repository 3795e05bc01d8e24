package dev.diorama.web.rest.exchange;

import dev.diorama.guard.Refusal;
import dev.diorama.service.request.Precondition;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.http.HttpHeaders;

/** Reads a write's {@code If-Match} and {@code If-None-Match}. A weak tag counts, since proxies that compress weaken all. */
public final class Preconditions {
    private static final Pattern REVISION = Pattern.compile("(?:W/)?\"?(\\d{1,18})\"?");
    private static final Pattern ANY_TAG = Pattern.compile("(?:W/)?\"?([^\"*]+)\"?");

    private Preconditions() {}

    static Precondition ofRevisions(HttpServletRequest request) {
        return read(request, REVISION, "a revision in quotes, such as \"12\"");
    }

    public static Precondition ofTags(HttpServletRequest request) {
        return read(request, ANY_TAG, "a tag in quotes");
    }

    private static Precondition read(HttpServletRequest request, Pattern form, String wanted) {
        return new Precondition(
                tags(request, HttpHeaders.IF_MATCH, form, wanted),
                tags(request, HttpHeaders.IF_NONE_MATCH, form, wanted));
    }

    private static List<String> tags(HttpServletRequest request, String header, Pattern form, String wanted) {
        return Collections.list(request.getHeaders(header)).stream()
                .flatMap(line -> Stream.of(line.split(",", -1)))
                .map(String::strip)
                .map(given -> {
                    if (given.equals(Precondition.ANY)) {
                        return given;
                    }
                    Matcher tag = form.matcher(given);
                    if (!tag.matches()) {
                        throw Refusal.unparseable(
                                header + " takes * or " + wanted + ", and not " + Refusal.quote(given) + ".");
                    }
                    return tag.group(1);
                })
                .toList();
    }
}
