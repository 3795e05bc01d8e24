package dev.diorama.service;

import dev.diorama.guard.Budget;
import dev.diorama.guard.Cached;
import dev.diorama.guard.Memory;
import dev.diorama.guard.Refusal;
import dev.diorama.guard.paging.Deferral;
import dev.diorama.service.runtime.Settings;
import dev.diorama.store.Answers;
import dev.diorama.store.Compactor;
import dev.diorama.store.ContentStore;
import dev.diorama.store.SceneStore;
import dev.diorama.store.TrashEraser;
import dev.diorama.store.database.Database;
import dev.diorama.store.format.SceneSummary;
import jakarta.annotation.PostConstruct;
import jakarta.annotation.PreDestroy;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.Future;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;
import org.springframework.stereotype.Component;

/** The work that no request waits for: flushing, snapshots, compaction, and letting go of what is no longer needed. */
@Component
final class Housekeeping {
    private static final Logger LOG = LoggerFactory.getLogger(Housekeeping.class);
    private static final Duration FLUSH_EVERY = Duration.ofMillis(400);
    private static final Duration CHECKPOINT_EVERY = Duration.ofMillis(100);
    private static final Duration TEND_EVERY = Duration.ofSeconds(1);
    private static final Duration FIRST_SWEEP_AFTER = Duration.ofSeconds(15);
    private static final Duration SWEEP_EVERY = Duration.ofMinutes(10);
    private static final Duration RETRY_AFTER = Duration.ofSeconds(15);

    /** Scenes that are shuffled all the time get a tenth of one core. */
    private static final int REST_PER_DEFRAGMENTING = 9;

    /** What has been done for one open scene. */
    private static final class Progress {

        long compacted;
        long summarised;
        long notBeforeMillis;
    }

    private final ThreadPoolTaskScheduler scheduler = new ThreadPoolTaskScheduler();
    private final Map<OpenScene, Progress> progress = new WeakHashMap<>();
    private final OpenScenes open;

    private final Database database;
    private final SceneStore store;
    private final Compactor compactor;
    private final MeshPaging paging;
    private final ContentStore files;
    private final Answers answers;
    private final TrashEraser trash;
    private final Clock clock;
    private final Duration idleTime;
    private long nextDefragmentMillis;
    private List<Future<?>> jobs = List.of();

    Housekeeping(
            OpenScenes open,
            Database database,
            SceneStore store,
            Compactor compactor,
            MeshPaging paging,
            ContentStore files,
            Answers answers,
            TrashEraser trash,
            Clock clock,
            Settings settings) {
        this.open = open;

        this.database = database;
        this.store = store;
        this.compactor = compactor;
        this.paging = paging;
        this.files = files;
        this.answers = answers;
        this.trash = trash;
        this.clock = clock;
        this.idleTime = settings.idleTime();
    }

    @PostConstruct
    void start() {
        // A thread for each job, so that a long compaction does not hold up the flush.
        scheduler.setPoolSize(6);
        scheduler.setThreadNamePrefix("housekeeping-");
        scheduler.setWaitForTasksToCompleteOnShutdown(true);
        scheduler.setAwaitTerminationSeconds(10);
        scheduler.setErrorHandler(Housekeeping::report);
        scheduler.initialize();
        jobs = List.of(
                scheduler.scheduleWithFixedDelay(database::flush, FLUSH_EVERY),
                scheduler.scheduleWithFixedDelay(database::checkpoint, CHECKPOINT_EVERY),
                scheduler.scheduleWithFixedDelay(this::tendScenes, TEND_EVERY),
                scheduler.scheduleWithFixedDelay(this::defragmentScenes, TEND_EVERY),
                scheduler.scheduleWithFixedDelay(this::freeRoom, TEND_EVERY),
                scheduler.scheduleWithFixedDelay(
                        answers::forgetOld, clock.instant().plus(FIRST_SWEEP_AFTER), SWEEP_EVERY));
    }

    @PreDestroy
    void stop() {
        jobs.forEach(job -> job.cancel(false));
        scheduler.shutdown();
    }

    private void freeRoom() {
        database.tidyDisk();
        trash.eraseDue();
        files.dropUnused();
        trash.relieveDisk();
        database.shrinkIfQuiet();
    }

    /** A scene whose copy would not fit beside all else stays as it is, which only slows its culling. */
    private void defragmentScenes() {
        for (OpenScene scene : open.all()) {
            if (scene.isFragmented && clock.millis() >= nextDefragmentMillis) {
                long start = clock.millis();
                Memory.inScratch(() -> scene.reading(graph -> graph.size().bytes())
                        .filter(bytes ->
                                2 * bytes < Budget.HEAP.largeLimit() - Budget.HEAP.used() + Cached.totalBytes())
                        .ifPresent(fits -> open.defragment(scene)));
                nextDefragmentMillis = clock.millis() + REST_PER_DEFRAGMENTING * (clock.millis() - start);
            }
        }
    }

    private void tendScenes() {

        for (OpenScene scene : open.all()) {
            Progress done = progress.computeIfAbsent(scene, unused -> new Progress());
            try {
                if (clock.millis() >= done.notBeforeMillis) {
                    tend(scene, done);
                }
            } catch (RuntimeException e) {
                done.notBeforeMillis = clock.millis() + RETRY_AFTER.toMillis();
                LOG.warn("Scene {} could not be compacted: {}", Refusal.quote(scene.id), e.toString());
            }
            if (clock.millis() - scene.lastUsedMillis > idleTime.toMillis()) {
                open.closeIfIdle(scene);
            }
        }
    }

    /** A scene is compacted while it changes, and summarised once it has stopped. */
    private void tend(OpenScene scene, Progress done) {
        long revision = scene.revision;
        if (revision != done.compacted) {
            boolean snapshotsWork = false;
            try {
                boolean isCrowded = paging.isCrowded(scene);
                if (isCrowded
                        || store.row(scene.id).filter(compactor::needsSnapshot).isPresent()) {
                    Memory.inScratch(() -> paging.snapshot(scene, isCrowded));
                }
                snapshotsWork = true;
            } finally {
                // On a full disk, this is what makes room for the snapshot.
                compact(scene, snapshotsWork);
            }
            done.compacted = revision;
        } else if (revision != done.summarised) {
            Deferral.untilComplete(() -> scene.reading(SceneSummary::of))
                    .ifPresent(summary -> store.keepSummary(scene.id, summary));
            done.summarised = revision;
        }
    }

    private void compact(OpenScene scene, boolean snapshotsWork) {
        Memory.inScratch(() -> store.row(scene.id).ifPresent(row -> compactor.compact(row, snapshotsWork)));
    }

    /** The store says for itself, once, that it takes no writes. */
    private static void report(Throwable failure) {
        if (!(failure instanceof Refusal)) {
            LOG.error("Housekeeping failed", failure);
        }
    }
}
