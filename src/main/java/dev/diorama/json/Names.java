package dev.diorama.json;

import dev.diorama.guard.Refusal;
import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.text.CaseUtils;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** The names of fields and choices: how they are spelled, and what to say to one that is not known. */
public final class Names {
    private static final int LONGEST_COMPARED = 60;

    /** What other 3D tools call things. Spelling alone would suggest 'indices' for 'vertices'. */
    private static final Map<String, String> SYNONYMS = Map.of(
            "vertices", "positions",
            "faces", "indices",
            "translation", "position",
            "quaternion", "rotation",
            "wxyz", "rotationWxyz",
            "geometry", "mesh",
            "cube", "box");

    private Names() {}

    /** {@code TRIANGLE_STRIP} is {@code triangleStrip} on the wire. */
    public static String of(Enum<?> choice) {
        return CaseUtils.toCamelCase(choice.name(), false, '_');
    }

    /** {@code kind} is what the name stands for, such as "field". */
    public static Refusal unknown(String kind, String name, Collection<String> known) {
        String start = "Unknown " + kind + " " + Refusal.quote(name) + ".";
        if (known.isEmpty()) {
            return Refusal.invalid(start + " None is taken here.");
        }
        String typed =
                name.substring(0, Math.min(name.length(), LONGEST_COMPARED)).toLowerCase(Locale.ROOT);
        String synonym = SYNONYMS.get(typed);
        if (synonym != null && known.contains(synonym)) {
            return Refusal.invalid(start + " Did you mean '" + synonym + "'?");
        }
        String nearest = known.stream()
                .min(Comparator.comparingDouble(candidate -> unlikeness(typed, candidate.toLowerCase(Locale.ROOT))))
                .orElseThrow();
        if (unlikeness(typed, nearest.toLowerCase(Locale.ROOT)) <= 0.5) {
            return Refusal.invalid(start + " Did you mean '" + nearest + "'?");
        }
        return Refusal.invalid(
                start + " The nearest is '" + nearest + "'; known here: " + String.join(", ", known) + ".");
    }

    /** From 0 to 1. A name that starts another, as {@code pos} or {@code fov} do, is close to it. */
    private static double unlikeness(String typed, String known) {
        double edits = LevenshteinDistance.getDefaultInstance().apply(typed, known);
        double share = edits / Math.max(typed.length(), known.length());
        return typed.length() > 2 && (known.startsWith(typed) || typed.startsWith(known)) ? share / 2 : share;
    }
}
