package dev.diorama.model.urdf;

import dev.diorama.guard.Memory;
import dev.diorama.model.FileNames;
import dev.diorama.model.FileTree;
import dev.diorama.model.Loading;
import dev.diorama.model.Name;
import dev.diorama.model.SideFiles;
import dev.diorama.model.Text;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the files that a URDF names among those that came with it. No path or URL is ever opened. */
final class PackageFiles {
    private static final Pattern IN_PACKAGE = Pattern.compile("(?is)(?:package|model):/+([^/]*)/*(.*)");
    private static final Pattern SCHEME = Pattern.compile("(?i)^(?:file:(?://)?|[a-z][a-z0-9+.-]*+:(?=/))");
    private static final Pattern PACKAGE_NAME = Pattern.compile("<name>\\s*+([^<\\s]++)");
    private static final String MANIFEST = "package.xml";
    private static final int SEARCHED_LEVELS = 8;

    /** A file that is not sure has the right name, in a folder that the reference does not lead to. */
    private record Match(String path, boolean isSure) {}

    private final @Nullable FileTree tree;
    private final Set<String> paths;
    private final String folder;
    private final FileNames names;
    private final Loading loading;
    private @Nullable Map<String, String> packages;

    PackageFiles(FileTree.@Nullable Place place, Loading loading) {
        this.tree = place == null ? null : place.tree();
        this.paths = place == null ? Set.of() : place.tree().paths();
        this.folder = place == null ? "" : folderOf(place.path());
        this.names = new FileNames(paths.stream().map(Name::of).toList());
        this.loading = loading;
    }

    boolean isAlone() {
        return tree == null;
    }

    byte[] read(String path) {
        return Objects.requireNonNull(tree).read(path);
    }

    SideFiles beside(String path) {
        return Objects.requireNonNull(tree).beside(path);
    }

    /**
     * The paths of those that are there, by their references. Robots have meshes of one name in several folders, such as
     * "visual" and "collision", so a file that one reference surely means never stands in for another.
     */
    Map<String, String> locate(Collection<String> references) {
        Map<String, Match> matches = new LinkedHashMap<>();
        references.forEach(reference -> matches.computeIfAbsent(reference, this::match));
        Set<String> meant = new HashSet<>();
        matches.values().stream().filter(Match::isSure).forEach(match -> meant.add(match.path()));
        Map<String, String> found = new HashMap<>();
        Map<String, String> guesses = new LinkedHashMap<>();
        matches.forEach((reference, match) -> {
            if (match.isSure() || !meant.contains(match.path())) {
                found.put(reference, match.path());
                if (!match.isSure()) {
                    guesses.put(reference, match.path());
                }
            }
        });
        if (!guesses.isEmpty()) {
            loading.warn("Files of the same name in other folders are taken: " + Text.some(guesses.values()) + " for "
                    + Text.some(guesses.keySet()) + ".");
        }
        return found;
    }

    private @Nullable Match match(String reference) {
        String plain = reference.strip().replace('\\', '/');
        Match match = matchPlain(plain);
        return match != null ? match : matchPlain(Text.unescaped(plain));
    }

    private @Nullable Match matchPlain(String reference) {
        Matcher inPackage = IN_PACKAGE.matcher(reference);
        if (!inPackage.matches()) {
            String path = SCHEME.matcher(reference).replaceFirst("");
            String whole = FileNames.tidy(path.startsWith("/") ? path : folder + path);
            return paths.contains(whole) ? new Match(whole, true) : closest(whole, FileNames.tidy(path));
        }
        String home = packages().get(inPackage.group(1));
        String whole = FileNames.tidy((home == null ? inPackage.group(1) + "/" : home) + inPackage.group(2));
        if (paths.contains(whole)) {
            return new Match(whole, true);
        }
        String rest = FileNames.tidy(inPackage.group(2));
        Match named = closest(whole, rest.isEmpty() ? whole : rest);
        if (named == null || home != null || endsWith(named.path(), whole)) {
            return named;
        }
        // No folder has the package's name, so of files that are alike the one nearest the URDF is meant.
        String above = folder;
        for (int level = 0; level < SEARCHED_LEVELS && !above.isEmpty(); level++) {
            if (paths.contains(above + rest)) {
                return new Match(above + rest, true);
            }
            above = folderOf(above.substring(0, above.length() - 1));
        }
        return named;
    }

    /** The top folders may differ: a package is often zipped under another name, or without those above it. */
    private @Nullable Match closest(String whole, String asWritten) {
        Name closest = names.closest(Name.of(whole));
        if (closest == null) {
            return null;
        }
        String path = closest.text();
        int shared = 0;
        while (shared < Math.min(path.length(), folder.length()) && path.charAt(shared) == folder.charAt(shared)) {
            shared++;
        }
        String fromShared = path.substring(folderOf(path.substring(0, shared)).length());
        return new Match(path, endsWith(path, asWritten) || endsWith(whole, fromShared));
    }

    /** The folders of the packages, by the names in their manifests. */
    private Map<String, String> packages() {
        if (packages == null) {
            packages = new HashMap<>();
            for (String path : paths) {
                if (FileNames.nameOf(path).equals(MANIFEST)) {
                    byte[] file = read(path);
                    Matcher name = PACKAGE_NAME.matcher(Memory.scratch(() -> XmlText.of(file)));
                    // A workspace has built copies of a package beside its source.
                    if (name.find() && (!packages.containsKey(name.group(1)) || folder.startsWith(folderOf(path)))) {
                        packages.put(name.group(1), folderOf(path));
                    }
                }
            }
        }
        return packages;
    }

    private static boolean endsWith(String path, String end) {
        return ("/" + path).toLowerCase(Locale.ROOT).endsWith("/" + end.toLowerCase(Locale.ROOT));
    }

    /** With its slash, or empty at the top. */
    private static String folderOf(String path) {
        return path.substring(0, path.lastIndexOf('/') + 1);
    }
}
