package dev.diorama.web.access;

import jakarta.servlet.http.HttpServletRequest;
import java.util.Arrays;
import java.util.Collections;
import java.util.stream.Stream;

/** Headers that hold lists, which may come with commas, on several lines, or both. */
final class HeaderLists {
    private HeaderLists() {}

    static Stream<String> of(HttpServletRequest request, String name) {
        return Collections.list(request.getHeaders(name)).stream()
                .flatMap(line -> Arrays.stream(line.split(",", -1)))
                .map(String::strip)
                .filter(element -> !element.isEmpty());
    }
}
