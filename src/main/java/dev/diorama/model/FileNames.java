package dev.diorama.model;

import dev.diorama.guard.Memory;
import java.text.Normalizer;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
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

    private final Map<String, Namesakes> byBytes = new HashMap<>();
    private final Map<String, Namesakes> byText = new HashMap<>();

    public FileNames(Collection<Name> paths) {
        for (Name path : paths) {
            add(byBytes, bytesOf(path), path);
            if (path.isLegible()) {
                add(byText, textOf(path), path);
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

    /** As {@link #tidy}, with each accent joined to its letter: macOS keeps the two apart in a file's name. */
    public static String composed(String path) {
        return Normalizer.normalize(tidy(path), Normalizer.Form.NFC);
    }

    public static String nameOf(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    private static void add(Map<String, Namesakes> index, String folded, Name path) {
        index.computeIfAbsent(nameOf(folded), name -> new Namesakes()).add(folderOf(folded), path);
    }

    /** The closest by its bytes and the closest by its text. */
    private Stream<Name> named(Name path) {
        return Stream.concat(named(byBytes, bytesOf(path)), named(byText, textOf(path)));
    }

    private static Stream<Name> named(Map<String, Namesakes> index, String folded) {
        return Stream.ofNullable(index.get(nameOf(folded))).map(files -> files.closest(folderOf(folded)));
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
        long folders = sharedStart(reversed(a), reversed(b))
                .chars()
                .filter(c -> c == '/')
                .count();
        return a.equals(b) ? Long.MAX_VALUE : folders << 32 | sharedStart(a, b).length();
    }

    private static String sharedStart(String a, String b) {
        int length = Arrays.mismatch(a.toCharArray(), b.toCharArray());
        return length < 0 ? a : a.substring(0, length);
    }

    private static String reversed(String text) {
        return new StringBuilder(text).reverse().toString();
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
        return composed(path.text()).toLowerCase(Locale.ROOT);
    }

    /** With a slash at each end. */
    private static String folderOf(String path) {
        return "/" + path.substring(0, path.lastIndexOf('/') + 1);
    }

    /** With its dot. */
    private static String stemOf(String path) {
        return path.substring(0, path.lastIndexOf('.') + 1);
    }

    /** The files of one name. They are sorted, since a zip may have a "diffuse.png" in each of thousands of folders. */
    private static final class Namesakes {
        private static final long BYTES_PER_ENTRY = 48;

        private record Placed(String folder, Name path) {}

        private final NavigableMap<String, Placed> byReversedFolder = new TreeMap<>();
        /** For the reversed end of a folder, the files whose folders have it. */
        private final Map<String, NavigableMap<String, Name>> byEnd = new HashMap<>();

        void add(String folder, Name path) {
            byReversedFolder.putIfAbsent(reversed(folder), new Placed(folder, path));
        }

        /** By {@link #likeness}. */
        Name closest(String folder) {
            String shared = longestSharedStart(byReversedFolder, reversed(folder));
            NavigableMap<String, Name> alike =
                    byEnd.computeIfAbsent(shared.substring(0, shared.lastIndexOf('/') + 1), this::endingIn);
            return Objects.requireNonNull(alike.ceilingEntry(longestSharedStart(alike, folder)))
                    .getValue();
        }

        private NavigableMap<String, Name> endingIn(String end) {
            // The end stops at a slash, and '0' is the character after that.
            Collection<Placed> files = byReversedFolder
                    .subMap(end, end.substring(0, end.length() - 1) + '0')
                    .values();
            Memory.reserve(BYTES_PER_ENTRY * files.size() + 2L * end.length(), "Looking for a file");
            NavigableMap<String, Name> byFolder = new TreeMap<>();
            files.forEach(file -> byFolder.put(file.folder(), file.path()));
            return byFolder;
        }

        /** In sorted keys, one of the two neighbours shares the most. */
        private static String longestSharedStart(NavigableMap<String, ?> sorted, String key) {
            String below = sharedStart(key, Objects.requireNonNullElse(sorted.floorKey(key), ""));
            String above = sharedStart(key, Objects.requireNonNullElse(sorted.ceilingKey(key), ""));
            return below.length() > above.length() ? below : above;
        }
    }
}
