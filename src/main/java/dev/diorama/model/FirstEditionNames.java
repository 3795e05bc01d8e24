package dev.diorama.model;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * {@link Edition#FIRST} also took the only file whose name has the same ASCII parts. That can be the wrong file, but a
 * stored scene whose glTF found its buffer so would not open without it.
 */
final class FirstEditionNames {
    private static final Pattern BEYOND_ASCII = Pattern.compile("[^\\x00-\\x7F]+");

    private final Map<String, List<Name>> byOutline;

    FirstEditionNames(Collection<Name> paths) {
        byOutline = paths.stream().collect(Collectors.groupingBy(FirstEditionNames::outline));
    }

    @Nullable
    Name onlyAlike(Name path) {
        List<Name> alike = byOutline.getOrDefault(outline(path), List.of());
        return alike.size() == 1 ? alike.get(0) : null;
    }

    private static String outline(Name path) {
        return BEYOND_ASCII
                .matcher(FileNames.nameOf(FileNames.tidy(path.bytes())))
                .replaceAll("\uFFFD")
                .toLowerCase(Locale.ROOT);
    }
}
