package dev.diorama.model;

import java.text.Normalizer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the file that a model means: one with the same name, by its bytes or its text, in any folder or letter case. */
public final class FileNames {
    /** Lossless ones first. */
    private static final List<String> READ_IMAGES =
            List.of("png", "tga", "tif", "tiff", "bmp", "webp", "jpg", "jpeg", "ktx2", "dds", "gif");

    private static final Pattern IMAGE =
            Pattern.compile("(?is).*\\.(" + String.join("|", READ_IMAGES) + "|psd|exr|hdr|ktx|tx|avif|pcx|ppm)");

    // After a high byte, a backslash or a capital may be the second half of a character, as in Shift JIS.
    private static final Pattern BACKSLASH = Pattern.compile("(?<![\\x80-\\xFF])\\\\");
    private static final Pattern CAPITAL = Pattern.compile("(?<![\\x80-\\xFF])[A-Z]");

    private final Map<String, List<Name>> byBytes = new HashMap<>();
    private final Map<String, List<Name>> byText = new HashMap<>();

    public FileNames(Collection<Name> paths) {
        for (Name path : paths) {
            byBytes.computeIfAbsent(nameOf(bytesOf(path)), name -> new ArrayList<>())
                    .add(path);
            if (path.isLegible()) {
                byText.computeIfAbsent(nameOf(textOf(path)), name -> new ArrayList<>())
                        .add(path);
            }
        }
    }

    /** Of the files with the same name, the one whose path is most like this one. */
    public @Nullable Name closest(Name path) {
        return closest(named(path), path);
    }

    /** For an image's path, the closest file with the same stem and another image's extension. */
    public @Nullable Name otherImage(Name path) {
        if (!IMAGE.matcher(path.text()).matches() || path.bytes().indexOf('.') < 0) {
            return null;
        }
        return closest(
                READ_IMAGES.stream()
                        .flatMap(type -> named(new Name(stemOf(path.bytes()) + type, stemOf(path.text()) + type))),
                path);
    }

    /** With forward slashes and no dots. It cannot lead above the top. */
    public static String tidy(String path) {
        return withoutDots(path.replace('\\', '/'));
    }

    static String nameOf(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    private Stream<Name> named(Name path) {
        return Stream.concat(
                byBytes.getOrDefault(nameOf(bytesOf(path)), List.of()).stream(),
                byText.getOrDefault(nameOf(textOf(path)), List.of()).stream());
    }

    private static @Nullable Name closest(Stream<Name> candidates, Name path) {
        String bytes = folderOf(bytesOf(path));
        String text = folderOf(textOf(path));
        return candidates
                .max(Comparator.comparingLong(other -> Math.max(
                        likeness(bytes, folderOf(bytesOf(other))),
                        other.isLegible() ? likeness(text, folderOf(textOf(other))) : 0)))
                .orElse(null);
    }

    /** How many folders two paths share at their ends, and after that how much at their starts. */
    private static long likeness(String a, String b) {
        int most = Math.min(a.length(), b.length());
        int end = 0;
        while (end < most && a.charAt(a.length() - 1 - end) == b.charAt(b.length() - 1 - end)) {
            end++;
        }
        int start = 0;
        while (start < most && a.charAt(start) == b.charAt(start)) {
            start++;
        }
        long folders =
                a.substring(a.length() - end).chars().filter(c -> c == '/').count();
        return a.equals(b) ? Long.MAX_VALUE : folders << 32 | start;
    }

    private static String withoutDots(String path) {
        Deque<String> steps = new ArrayDeque<>();
        for (String step : path.split("/", -1)) {
            if (step.equals("..")) {
                steps.pollLast();
            } else if (!step.isEmpty() && !step.equals(".")) {
                steps.add(step);
            }
        }
        return String.join("/", steps);
    }

    private static String bytesOf(Name path) {
        return CAPITAL.matcher(withoutDots(BACKSLASH.matcher(path.bytes()).replaceAll("/")))
                .replaceAll(capital -> capital.group().toLowerCase(Locale.ROOT));
    }

    private static String textOf(Name path) {
        return Normalizer.normalize(tidy(path.text()), Normalizer.Form.NFC).toLowerCase(Locale.ROOT);
    }

    /** With a slash at each end. */
    private static String folderOf(String path) {
        return "/" + path.substring(0, path.lastIndexOf('/') + 1);
    }

    /** With its dot. */
    private static String stemOf(String path) {
        return path.substring(0, path.lastIndexOf('.') + 1);
    }
}
