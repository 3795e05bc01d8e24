package dev.diorama.store;

import static dev.diorama.store.Records.EDIT;
import static dev.diorama.store.Records.GAP;
import static dev.diorama.store.Records.SNAPSHOT;

import dev.diorama.guard.Budget;
import dev.diorama.guard.Memory;
import dev.diorama.store.Records.Header;
import dev.diorama.store.format.Checkpoint;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * One pass that thins the bulk of live data, oldest first, and keeps every pose and joint. Of the versions of meshes and images in
 * one span of time only the last stays, and the revisions before it become a {@link Gap}.
 */
final class Shedding {
    /** Keeps each transaction short, since writers wait for it. */
    private static final long BYTES_AT_ONCE = Math.min(32 << 20, Budget.HEAP.limit() / 16);

    private static final int FEWEST_AT_ONCE = 8;
    private static final int MOST_AT_ONCE = 500;

    /** A record this small, such as a trail's next point, frees next to nothing. */
    private static final long SMALL_RECORD = 1024;
    /** Revisions stay whole unless their bulk is at least this share of their poses. */
    private static final double WORTHWHILE_SHARE = 0.25;

    /** A snapshot stays after this much log, and several times its own size, so that the past stays quick to read. */
    private static final long LOG_BETWEEN_SNAPSHOTS = 16 << 20;

    private static final int LOG_PER_SNAPSHOT = 4;

    /** A live edit that holds more than poses, and the bytes of the poses since the last such edit. */
    private record Bulky(Header edit, long posesBefore) {}

    private final SceneHistory history;
    private final long target;
    private final long spanMillis;
    private final List<Bulky> run = new ArrayList<>();
    private final Map<Long, Long> snapshotBytes = new HashMap<>();
    private NavigableMap<Long, Long> fileBytes = new TreeMap<>();
    private long runBytes;
    private long poseBytes;
    private long sinceSnapshot;
    private boolean isDone;

    Shedding(SceneHistory history, long target, Duration span) {
        this.history = history;
        this.target = target;
        this.spanMillis = span.toMillis();
    }

    /** Goes on until the scene is within its target. */
    void run() {
        if (!history.exceeds(target)) {
            return;
        }
        fileBytes = history.supersededBytes();
        history.read((records, row) -> records.oldest(SNAPSHOT, row.base(), row.snapshot(), Integer.MAX_VALUE))
                .orElse(List.of())
                .forEach(snapshot -> snapshotBytes.put(snapshot.number(), snapshot.bytes()));
        long reached = 0;
        // The records in a gap are many and hold no bulk, so they are not looked at.
        for (Gap gap : history.gaps().values()) {
            visit(reached, gap.after());
            addPoses(gap.bytes());
            reached = gap.end() - 1;
        }
        visit(reached, Long.MAX_VALUE);
        endRun();
    }

    private void visit(long after, long upTo) {
        for (long reached = after; reached < upTo && !isDone; ) {
            List<Header> edits = history.editsAfter(reached, upTo);
            edits.forEach(this::visit);
            reached = edits.isEmpty() ? upTo : edits.get(edits.size() - 1).number();
        }
    }

    private void visit(Header edit) {
        if (!edit.revision().live()) {
            endRun();
            sinceSnapshot += edit.bytes();
        } else if (edit.revision().posesOnly()) {
            addPoses(edit.bytes());
        } else {
            if (!continues(edit)) {
                endRun();
            }
            run.add(new Bulky(edit, poseBytes));
            runBytes += edit.bytes();
            poseBytes = 0;
        }
        Long snapshot = snapshotBytes.get(edit.number());
        if (snapshot != null && sinceSnapshot > Math.max(LOG_BETWEEN_SNAPSHOTS, LOG_PER_SNAPSHOT * snapshot)) {
            endRun();
            sinceSnapshot = 0;
        }
    }

    private void addPoses(long bytes) {
        poseBytes += bytes;
        sinceSnapshot += bytes;
    }

    /** Spans are counted from the epoch, so a later pass finds the same ones and leaves them alone. */
    private boolean continues(Header edit) {
        return !run.isEmpty()
                && run.size() < MOST_AT_ONCE
                && (runBytes < BYTES_AT_ONCE || run.size() < FEWEST_AT_ONCE)
                && spanOf(edit) == spanOf(run.get(0).edit());
    }

    private long spanOf(Header edit) {
        return edit.revision().committedAt().toEpochMilli() / spanMillis;
    }

    private void endRun() {
        shed(run);
        run.clear();
        runBytes = 0;
    }

    private void shed(List<Bulky> part) {
        List<Header> edits = part.stream().map(Bulky::edit).toList();
        long poses = part.stream().skip(1).mapToLong(Bulky::posesBefore).sum();
        if (isDone || edits.size() < 2 || gain(edits) <= poses * WORTHWHILE_SHARE) {
            sinceSnapshot += edits.stream().mapToLong(Header::bytes).sum();
            return;
        }
        int barrier = Memory.scratch(() -> replace(edits, poses));
        if (barrier >= 0) {
            shed(part.subList(0, barrier));
            shed(part.subList(barrier + 1, part.size()));
        } else {
            sinceSnapshot += last(edits).bytes();
            isDone = !history.exceeds(target);
        }
    }

    private long gain(List<Header> edits) {
        return edits.subList(0, edits.size() - 1).stream()
                        .mapToLong(edit -> Math.max(0, edit.bytes() - SMALL_RECORD))
                        .sum()
                + fileBytes.subMap(edits.get(0).number(), false, last(edits).number(), true).values().stream()
                        .mapToLong(Long::longValue)
                        .sum();
    }

    /** Returns -1; or changes nothing, and returns the index of an edit that makes or removes nodes which poses may name. */
    private int replace(List<Header> edits, long poses) {
        HistoryThinning.reserveForFolding(edits, BYTES_AT_ONCE);
        Division division = new Division(edits);
        int barrier = history.read((records, row) -> division.read(records)).orElse(-1);
        if (barrier < 0 && division.remains.size() == edits.size() - 1) {
            try (Spool spool = new Spool()) {
                Checkpoint.Result whole = division.bulk.encode(spool);
                history.change((records, row) -> division.store(records, row, whole, poses));
            }
        }
        return barrier;
    }

    private static Header last(List<Header> edits) {
        return edits.get(edits.size() - 1);
    }

    /** A run of edits, divided into the bulk that goes to its last and what remains of each of the others. */
    private final class Division {
        final Checkpoint bulk = new Checkpoint();
        final List<List<byte[]>> remains = new ArrayList<>();

        private final List<Header> edits;
        private final long first;
        private final long end;
        private NavigableMap<Long, Gap> gaps = Collections.emptyNavigableMap();

        Division(List<Header> edits) {
            this.edits = edits;
            this.first = edits.get(0).number();
            this.end = last(edits).number();
        }

        /** Returns what {@link #replace} does. */
        int read(Records records) {
            if (!isUnchanged(records)) {
                return -1;
            }
            gaps = Gap.endingIn(records, first, end);
            for (int i = 0; i < edits.size(); i++) {
                long revision = edits.get(i).number();
                Checkpoint own = revision == end ? bulk : new Checkpoint();
                records.forEach(EDIT, revision, revision, (stored, pieces) -> {
                    own.add(revision, pieces);
                    return true;
                });
                if (own.makesOrRemovesNodes()) {
                    return i;
                }
                if (revision != end) {
                    bulk.takeBulkOf(own, end);
                    List<byte[]> rest = own.encode(new ArrayList<>()).pieces();
                    Memory.reserve(Records.bytesOf(rest), "Thinning the history");
                    remains.add(rest);
                }
            }
            return -1;
        }

        /** Another instance may have been at the same records. */
        private boolean isUnchanged(Records records) {
            return edits.stream()
                            .allMatch(edit -> records.find(EDIT, edit.number())
                                    .filter(edit::equals)
                                    .isPresent())
                    && Gap.wholeBefore(records, first).isEmpty();
        }

        /** Returns by how many bytes the records grew. */
        long store(Records records, SceneRow row, Checkpoint.Result whole, long poses) {
            if (first <= row.base() || !isUnchanged(records) || !gaps.equals(Gap.endingIn(records, first, end))) {
                return 0;
            }
            long grown = -records.delete(SNAPSHOT, first, end - 1) - records.delete(GAP, first, end);
            for (Header edit : edits) {
                grown -= records.delete(EDIT, edit.number(), edit.number());
            }
            history.pins().dropMentions(whole.dropped());
            Revision last = last(edits).revision();
            long previous = edits.get(0).revision().previous();
            if (poses == 0 && gaps.isEmpty() && remains.stream().allMatch(rest -> rest.get(0).length == 0)) {
                // With no poses to keep, there is no call for a gap.
                last = last.after(previous);
            } else {
                long kept = 0;
                for (int i = 0; i < remains.size(); i++) {
                    kept += records.insert(EDIT, edits.get(i).revision(), remains.get(i));
                }
                Gap earlier = gaps.getOrDefault(first, new Gap(previous, first, 0));
                grown += kept + new Gap(earlier.after(), end, earlier.bytes() + poses + kept).insert(records);
            }
            return grown + records.insert(EDIT, last, whole.pieces());
        }
    }
}
