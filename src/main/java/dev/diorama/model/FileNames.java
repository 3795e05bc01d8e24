package dev.diorama.model;

import java.text.Normalizer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds the file that a model means. Models name their files in another letter case, by the path on the author's machine,
 * or in another encoding than the zip's.
 */
public final class FileNames {
    private static final Pattern OTHER_SCRIPTS = Pattern.compile("[^\\x00-\\x7F]+");

    private final Map<String, List<String>> byName = new HashMap<>();
    private final Map<String, List<String>> byAsciiName = new HashMap<>();

    /** Takes paths with forward slashes. */
    public FileNames(Collection<String> paths) {
        for (String path : paths) {
            byName.computeIfAbsent(folded(nameOf(path)), name -> new ArrayList<>())
                    .add(path);
            byAsciiName
                    .computeIfAbsent(asciiOf(nameOf(path)), name -> new ArrayList<>())
                    .add(path);
        }
    }

    /** Of the files with the same name, the one whose path is most like this one. */
    public @Nullable String closest(String path) {
        List<String> named = byName.get(folded(nameOf(path)));
        if (named != null) {
            return Collections.max(named, Comparator.comparingInt(other -> likeness(folded(path), folded(other))));
        }
        List<String> alike = byAsciiName.getOrDefault(asciiOf(nameOf(path)), List.of());
        return alike.size() == 1 ? alike.get(0) : null;
    }

    /** With forward slashes and no dots. It cannot lead above the top. */
    public static String tidy(String path) {
        Deque<String> steps = new ArrayDeque<>();
        for (String step : path.split("[/\\\\]", -1)) {
            if (step.equals("..")) {
                steps.pollLast();
            } else if (!step.isEmpty() && !step.equals(".")) {
                steps.add(step);
            }
        }
        return String.join("/", steps);
    }

    static String nameOf(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }
    /** How much two paths share at their ends, and after that at their starts. */
    private static int likeness(String a, String b) {
        int most = Math.min(a.length(), b.length());
        int end = 0;
        while (end < most && a.charAt(a.length() - 1 - end) == b.charAt(b.length() - 1 - end)) {
            end++;
        }
        int start = 0;
        while (start < most && a.charAt(start) == b.charAt(start)) {
            start++;
        }
        return (int) a.substring(a.length() - end).chars().filter(c -> c == '/').count() << 16 | start;
    }

    private static String folded(String text) {
        return Normalizer.normalize(text, Normalizer.Form.NFC).toLowerCase(Locale.ROOT);
    }

    private static String asciiOf(String text) {
        return OTHER_SCRIPTS.matcher(folded(text)).replaceAll("\uFFFD");
    }
}
