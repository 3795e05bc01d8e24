package dev.diorama.store;

import static dev.diorama.store.Records.EDIT;
import static dev.diorama.store.Records.SNAPSHOT;

import dev.diorama.store.format.LogSurvey;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Notes of each record in format 1 whether it is live and which files it names, so that it can be thinned. */
final class Surveying {
    private static final int RECORDS_AT_ONCE = 500;

    private final SceneHistory history;
    private final LogSurvey survey = new LogSurvey();
    private final NavigableMap<Long, LogSurvey.Finding> findings = new TreeMap<>();

    /** The revision that the survey has come to. */
    private long reached;

    Surveying(SceneHistory history) {
        this.history = history;
    }

    /** Returns whether every kept record is surveyed now. Another instance may have changed the log under this one. */
    boolean run() {
        long last = newestUnsurveyed();
        if (last == 0) {
            return true;
        }
        history.read(this::readBase);
        do {
            history.change((records, row) -> note(records));
            findings.clear();
        } while (reached < last
                && history.read((records, row) -> readSome(records, last)).orElse(false));
        return newestUnsurveyed() == 0;
    }

    private long newestUnsurveyed() {
        return history.read((records, row) -> {
                    long newest = records.newestUnsurveyed();
                    return newest >= row.base() ? newest : 0;
                })
                .orElse(0L);
    }

    private boolean readBase(Records records, SceneRow row) {
        records.forEach(SNAPSHOT, row.base(), row.base(), (revision, pieces) -> {
            findings.put(
                    row.base(), new LogSurvey.Finding(false, survey.next(pieces).assets()));
            reached = row.base();
            return true;
        });
        return true;
    }

    private boolean readSome(Records records, long last) {
        records.forEach(EDIT, reached + 1, last, (revision, pieces) -> {
            if (revision.previous() != reached) {
                return false;
            }
            LogSurvey.Finding finding = survey.next(pieces);
            // A scene's first revision stays, whatever it holds.
            findings.put(revision.number(), new LogSurvey.Finding(finding.live() && reached > 0, finding.assets()));
            reached = revision.number();
            return findings.size() < RECORDS_AT_ONCE;
        });
        return !findings.isEmpty();
    }

    private long note(Records records) {
        findings.forEach((revision, finding) -> {
            if (records.markSurveyed(revision, finding.live())) {
                finding.assets().forEach(asset -> history.pins().addMentions(asset, 1));
            }
        });
        return 0;
    }
}
