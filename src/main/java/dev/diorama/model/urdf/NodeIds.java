package dev.diorama.model.urdf;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Gives a robot's nodes the ends of their ids, each once. A link whose name can end an id as it is always gets that. */
final class NodeIds {
    /** Leaves the placer half of what an id may have. */
    private static final int LONGEST = 100;

    private final Map<String, String> ofLinks = new HashMap<>();
    private final Set<String> taken = new HashSet<>();
    private final Map<String, Integer> repeats = new HashMap<>();

    NodeIds(List<String> links) {
        links.stream().filter(link -> fit(link).equals(link)).forEach(link -> ofLinks.put(link, free(link)));
        links.stream().sorted().forEach(link -> ofLinks.computeIfAbsent(link, unfit -> free(fit(link))));
    }

    String ofLink(String name) {
        return Objects.requireNonNull(ofLinks.get(name));
    }

    /** The id itself, or else the first of {@code id-2}, {@code id-3} and so on that no node has. */
    String free(String id) {
        String free = id;
        while (!taken.add(free)) {
            free = id + "-" + (repeats.merge(id, 1, Integer::sum) + 1);
        }
        return free;
    }

    private static String fit(String name) {
        return name.codePoints()
                .limit(LONGEST)
                .map(c -> c == '/' || c == '\\' || Character.isISOControl(c) ? '.' : c)
                .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                .toString();
    }
}
