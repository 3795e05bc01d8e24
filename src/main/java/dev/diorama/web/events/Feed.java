package dev.diorama.web.events;

import dev.diorama.guard.Refusal;
import dev.diorama.service.History;
import dev.diorama.service.Read;
import dev.diorama.service.Scenes;
import dev.diorama.store.Revision;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells one scene's listeners what has happened to it, in order. It exists only while someone listens. */
final class Feed {
    private static final Logger LOG = LoggerFactory.getLogger(Feed.class);

    /** How far back changes are made up for. */
    private static final int MOST_MISSED_CHANGES = 5000;

    private final String scene;
    private final Scenes scenes;
    private final History history;
    private final ScheduledExecutorService pool;
    private final Set<Listener> listeners = ConcurrentHashMap.newKeySet();
    private final AtomicBoolean due = new AtomicBoolean();

    /** The newest revision that the listeners know of; 0 before the first. */
    private long told;

    private boolean exists;

    Feed(String scene, Scenes scenes, History history, ScheduledExecutorService pool) {
        this.scene = scene;
        this.scenes = scenes;
        this.history = history;
        this.pool = pool;
    }

    /** The listener hears of all that follows {@code lastSeen}, or else of all that follows this call. */
    synchronized void join(Listener listener, @Nullable Long lastSeen) {
        advance(Read.now(scene));
        EventText text = new EventText().opening(lastSeen != null ? lastSeen : told);
        if (lastSeen != null) {
            revisions(lastSeen, told).forEach(text::change);
        }
        listener.send(text.toBytes());
        listeners.add(listener);
    }

    void leave(Listener listener) {
        listeners.remove(listener);
    }

    void send(byte[] events) {
        listeners.forEach(listener -> listener.send(events));
    }

    void close() {
        listeners.forEach(Listener::close);
    }

    /** Only passes the word on, so the writer may call it. */
    void wake() {
        if (!due.getAndSet(true)) {
            pool.execute(this::step);
        }
    }

    private synchronized void step() {
        due.set(false);
        try {
            advance(Read.asAnnounced(scene));
        } catch (Refusal refusal) {
            LOG.debug("Events wait for the next heartbeat: {}", refusal.detail());
        } catch (RuntimeException | OutOfMemoryError e) {
            LOG.error("A scene's events failed, and its listeners are closed", e);
            close();
        }
    }

    private void advance(Read read) {
        Optional<Long> newest = scenes.readIfPresent(read, (graph, time) -> graph.revision());
        EventText text = new EventText();
        if (newest.isPresent()) {
            if (!listeners.isEmpty()) {
                revisions(told, newest.get()).forEach(text::change);
            }
            told = newest.get();
        } else if (exists) {
            text.deletion(told);
        }
        exists = newest.isPresent();
        send(text.toBytes());
    }

    /** The kept revisions after one and up to another, oldest first. */
    private List<Revision> revisions(long after, long upTo) {
        if (upTo <= after) {
            return List.of();
        }
        return history.list(scene, upTo, (int) Math.min(upTo - after, MOST_MISSED_CHANGES)).stream()
                .filter(revision -> revision.number() > after)
                .sorted(Comparator.comparingLong(Revision::number))
                .toList();
    }
}
