package dev.diorama.web.events;

import dev.diorama.guard.Refusal;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Who is in which zone, as a scene's listeners have been told. */
final class Occupants {
    private static final Logger LOG = LoggerFactory.getLogger(Occupants.class);

    private SortedMap<String, List<String>> byZone = new TreeMap<>();
    private long checked;
    private double time;

    /** Writes who has left and who has entered. A check that is past a limit is made up for by the next. */
    void evaluate(ZoneChecks.Check check, EventText text) {
        try {
            update(check.occupants().finish(), check.revision(), check.time(), text);
        } catch (Refusal refusal) {
            LOG.warn("Zones are not checked at revision {}: {}", check.revision(), refusal.detail());
        }
    }

    /** For a scene that is gone. They leave at this revision, or at a later one that was checked. */
    void leaveAll(long revision, EventText text) {
        update(new TreeMap<>(), Math.max(revision, checked), time, text);
    }

    /** Tells a new listener how things stand, if there is any zone. */
    void describe(long revision, EventText text) {
        if (!byZone.isEmpty()) {
            text.inside(byZone, revision, time);
        }
    }

    private void update(SortedMap<String, List<String>> now, long revision, double newTime, EventText text) {
        forEachMissing(byZone, now, (zone, node) -> text.crossing("leave", zone, node, revision, newTime));
        forEachMissing(now, byZone, (zone, node) -> text.crossing("enter", zone, node, revision, newTime));
        byZone = now;
        checked = revision;
        time = newTime;
    }

    private static void forEachMissing(
            Map<String, List<String>> these, Map<String, List<String>> from, BiConsumer<String, String> visitor) {
        these.forEach((zone, nodes) -> {
            List<String> others = from.getOrDefault(zone, List.of());
            if (!nodes.equals(others)) {
                nodes.stream()
                        .filter(node -> Collections.binarySearch(others, node) < 0)
                        .forEach(node -> visitor.accept(zone, node));
            }
        });
    }
}
