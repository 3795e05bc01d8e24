package dev.diorama.edit;

import java.util.List;
import java.util.function.Function;

/**
 * What became of a placement's nodes when it took another version of its model.
 *
 * @param orphaned the caller's own nodes whose parents were removed
 */
public record Upgrade(int kept, List<String> added, List<String> removed, List<String> orphaned) {
    static Upgrade together(List<Upgrade> all) {
        return new Upgrade(
                all.stream().mapToInt(Upgrade::kept).sum(),
                joined(all, Upgrade::added),
                joined(all, Upgrade::removed),
                joined(all, Upgrade::orphaned));
    }

    private static List<String> joined(List<Upgrade> all, Function<Upgrade, List<String>> ids) {
        return all.stream().map(ids).flatMap(List::stream).toList();
    }
}
