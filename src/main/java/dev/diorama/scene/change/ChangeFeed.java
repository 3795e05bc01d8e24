package dev.diorama.scene.change;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The change sets of a scene's recent commits. Each subscriber keeps a {@link Cursor} and asks for all since then, so any
 * number of them cost the writer nothing, and one that has fallen too far behind is told that everything has changed.
 */
public final class ChangeFeed {
    private static final int FEWEST_KEPT = 64;
    private static final int MOST_KEPT = 1 << 15;

    /** With changes to more than one node in this many, to look at the whole scene is as quick. */
    private static final int SHARE_KEPT = 4;

    /** In a set, and in the recorder's lists. */
    private static final int BYTES_PER_CHANGE = 256;

    /** With no new cursor for this many commits, nobody is taken to be listening, and nothing is recorded. */
    private static final int FORGOTTEN_AFTER = 256;

    private static final AtomicLong FEEDS = new AtomicLong();

    /** A place in one graph's commits. */
    public record Cursor(long feed, long commits) {
        /** For a subscriber that knows nothing yet. */
        public static final Cursor START = new Cursor(0, 0);
    }

    public final ChangeRecorder recorder = new ChangeRecorder();

    private final long identity = FEEDS.incrementAndGet();
    private final Deque<ChangeSet> recent = new ArrayDeque<>();
    private long commits;
    private int kept;

    /** Readers set it, and race only to write the same value. */
    private long lastAskedAt = -FORGOTTEN_AFTER;

    private int mostKept = FEWEST_KEPT;

    public ChangeFeed() {
        recorder.limit = 0;
    }

    public Cursor now() {
        lastAskedAt = commits;
        recorder.limit = mostKept;
        return new Cursor(identity, commits);
    }

    /** A cursor of another graph, as when the scene was loaded again, gets {@link ChangeSet#EVERYTHING}. */
    public ChangeSet since(Cursor cursor) {
        if (cursor.feed() != identity || commits - cursor.commits() > recent.size()) {
            return ChangeSet.EVERYTHING;
        }
        List<ChangeSet> missed = new ArrayList<>();
        for (Iterator<ChangeSet> sets = recent.descendingIterator(); missed.size() < commits - cursor.commits(); ) {
            missed.add(sets.next());
        }
        return ChangeSet.merged(missed);
    }

    public void publish(int nodeCount) {
        ChangeSet set = recorder.finish();
        commits++;
        recent.add(set);
        kept += weight(set);
        while (kept > mostKept && recent.size() > 1) {
            kept -= weight(recent.remove());
        }
        mostKept = Math.max(FEWEST_KEPT, Math.min(MOST_KEPT, nodeCount / SHARE_KEPT));
        recorder.limit = commits - lastAskedAt < FORGOTTEN_AFTER ? mostKept : 0;
    }

    private static int weight(ChangeSet set) {
        return set.size() + 1;
    }

    public long heapBytes() {
        return (long) kept * BYTES_PER_CHANGE;
    }
}
