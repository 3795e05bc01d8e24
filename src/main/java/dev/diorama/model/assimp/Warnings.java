package dev.diorama.model.assimp;

import dev.diorama.guard.Refusal;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The warnings of one file, as the child process gathers them. */
final class Warnings {
    /** More than a model keeps, so that it still says that there are more. */
    private static final int MOST = 60;

    /** What Assimp logs of files that it reads well, or of things that have a warning of their own. */
    private static final Pattern HARMLESS = Pattern.compile(String.join(
            "|",
            "Skipping TCB animation info",
            "No hierarchy information",
            "No material specified for subgroup",
            "Unexpected effect input mapping",
            "unable to determine UV channel",
            "UVs are declared to be 3D",
            "Invalid opacity value",
            "Skipping FOV animation track",
            "Ignoring roll track"));

    private final Set<String> all = new LinkedHashSet<>();

    void add(String warning) {
        if (all.size() < MOST) {
            all.add(warning.replaceAll("\\R", " "));
        }
    }

    void addOfAssimp(String complaint) {
        if (!HARMLESS.matcher(complaint).find()) {
            add("Assimp reports " + Refusal.quote(complaint) + ".");
        }
    }

    /** Each after a line break. */
    String lines() {
        return all.stream().map(warning -> "\n" + warning).collect(Collectors.joining());
    }
}
