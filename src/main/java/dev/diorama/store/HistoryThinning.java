package dev.diorama.store;

import static dev.diorama.store.Records.EDIT;
import static dev.diorama.store.Records.SNAPSHOT;

import dev.diorama.guard.Memory;
import dev.diorama.store.Records.Header;
import dev.diorama.store.format.Checkpoint;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Replaces runs of live revisions, oldest first, by a checkpoint at the last of each. Every revision that is left
 * still reads exactly as it did, the one just before each change of the layout among them.
 */
final class HistoryThinning {
    /** Keeps each transaction short, since writers wait for it. */
    private static final long BYTES_AT_ONCE = 8 << 20;

    private static final int FEWEST_WORTH_FOLDING = 8;

    private final SceneHistory history;
    private final long target;
    private final List<Header> run = new ArrayList<>();
    private NavigableMap<Long, Gap> gaps = new TreeMap<>();
    private long runBytes;
    private boolean thinned;

    HistoryThinning(SceneHistory history, long target) {
        this.history = history;
        this.target = target;
    }

    /** Goes on until the scene is within its target, and returns whether anything was thinned. */
    boolean run(Duration span) {
        thinned = false;
        run.clear();
        runBytes = 0;
        List<Header> edits = history.exceeds(target) ? history.editsAfter(0) : List.of();
        gaps = edits.isEmpty() ? gaps : history.gaps();
        while (!edits.isEmpty()) {
            for (Header edit : edits) {
                if (!continues(edit, span) && fold() && !history.exceeds(target)) {
                    return true;
                }
                if (edit.revision().live()) {
                    run.add(edit);
                    runBytes += edit.bytes();
                }
            }
            edits = history.editsAfter(edits.get(edits.size() - 1).number());
        }
        fold();
        return thinned;
    }

    private boolean continues(Header edit, Duration span) {
        return !run.isEmpty()
                && edit.revision().live()
                && Objects.equals(gapOf(gaps, run.get(0).number()), gapOf(gaps, edit.number()))
                && (runBytes < BYTES_AT_ONCE || run.size() < FEWEST_WORTH_FOLDING)
                && Duration.between(
                                        run.get(0).revision().committedAt(),
                                        edit.revision().committedAt())
                                .compareTo(span)
                        < 0;
    }

    /** The gap that a revision is in or ends. No run leaves one, so that the bulk stays in the record of its end. */
    private static @Nullable Gap gapOf(NavigableMap<Long, Gap> gaps, long revision) {
        Map.Entry<Long, Gap> next = gaps.ceilingEntry(revision);
        return next != null && next.getValue().after() < revision ? next.getValue() : null;
    }

    /** Ends the run, and returns whether there was enough of it to fold. */
    private boolean fold() {
        boolean enough = run.size() > 1;
        if (enough) {
            Memory.inScratch(
                    () -> replace(run.get(0).revision(), run.get(run.size() - 1).revision()));
        }
        run.clear();
        runBytes = 0;
        return enough;
    }

    private void replace(Revision first, Revision last) {
        reserveForFolding(run, BYTES_AT_ONCE);
        Checkpoint checkpoint = new Checkpoint();
        history.read((records, row) -> {
            List<Long> counting = records.editsThatCount(first.number(), last.number());
            for (int from = 0, to = 0; from < counting.size(); from = ++to) {
                while (to + 1 < counting.size() && counting.get(to + 1) == counting.get(to) + 1) {
                    to++;
                }
                records.forEach(EDIT, counting.get(from), counting.get(to), (revision, pieces) -> {
                    checkpoint.add(revision.number(), pieces);
                    return true;
                });
            }
            return checkpoint;
        });
        try (Spool spool = new Spool()) {
            store(first, last, checkpoint.encode(spool));
        }
    }

    /** The last word on each mesh is no more than the edits, nor than {@code bytesAtOnce} and a few of them. */
    static void reserveForFolding(List<Header> edits, long bytesAtOnce) {
        LongSummaryStatistics bytes = edits.stream().mapToLong(Header::bytes).summaryStatistics();
        Memory.reserve(Math.min(bytes.getSum(), bytesAtOnce + 2 * bytes.getMax()), "Thinning the history");
    }

    private void store(Revision first, Revision last, Checkpoint.Result folded) {
        boolean posesOnly = run.stream().allMatch(edit -> edit.revision().posesOnly());
        history.change((records, row) -> {
            // Another instance may have been at the same records, before or after they were read here.
            List<Header> now = records.oldest(EDIT, first.number(), last.number(), run.size() + 1);
            Gap known = gapOf(gaps, last.number());
            NavigableMap<Long, Gap> near =
                    Gap.endingIn(records, first.number(), known == null ? last.number() : known.end());
            Gap gap = known == null ? null : near.get(known.end());
            if (!now.equals(run) || first.number() <= row.base() || near.size() != (gap == null ? 0 : 1)) {
                return 0;
            }
            thinned = true;
            long freed = records.delete(EDIT, first.number(), last.number())
                    + records.delete(SNAPSHOT, first.number(), last.number() - 1)
                    + records.deleteUnusedIdLists(last.number());
            history.pins().dropMentions(folded.dropped());
            long grown = records.insert(EDIT, last.endingRun(first.previous(), posesOnly), folded.pieces()) - freed;
            if (gap != null) {
                long bytes = Math.max(0, gap.bytes() + grown);
                grown -= records.delete(Records.GAP, gap.end(), gap.end());
                if (first.previous() != gap.after() || last.number() != gap.end()) {
                    grown += new Gap(gap.after(), gap.end(), bytes).insert(records);
                }
            }
            return grown;
        });
    }
}
