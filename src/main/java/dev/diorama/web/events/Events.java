package dev.diorama.web.events;

import static java.util.Objects.requireNonNull;

import dev.diorama.guard.Refusal;
import dev.diorama.json.JsonOutput;
import dev.diorama.query.QueryLimits;
import dev.diorama.scene.ControlTable;
import dev.diorama.service.History;
import dev.diorama.service.Scenes;
import dev.diorama.service.Watchers;
import dev.diorama.service.physics.PhysicsNews;
import dev.diorama.service.runtime.Settings;
import dev.diorama.store.database.Notifications;
import dev.diorama.web.wire.ActionInput;
import jakarta.annotation.PostConstruct;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Clock;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.http.MediaType;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import org.springframework.stereotype.Component;

/** Keeps a feed for each scene that someone listens to. */
@Component
public final class Events {
    /** Well within the time after which proxies drop a silent connection. It also finds out who has gone. */
    private static final int HEARTBEAT_SECONDS = 5;

    private record Audience(Feed feed, Runnable stopWatching, int size) {
        @Nullable
        Audience grownBy(int more) {
            if (size + more == 0) {
                stopWatching.run();
                return null;
            }
            return new Audience(feed, stopWatching, size + more);
        }
    }

    private final Map<String, Audience> audiences = new ConcurrentHashMap<>();
    private final ScheduledExecutorService timer;

    /** A step waits while its scene is being written, so each gets a thread. A feed has two at most. */
    private final ExecutorService steps;

    private final Scenes scenes;
    private final History history;
    private final Watchers watchers;
    private final Notifications notifications;
    private final Clock clock;
    private final QueryLimits limits;
    private final int mostListeners;
    private final Semaphore places;
    private volatile boolean stopping;

    Events(
            Scenes scenes,
            History history,
            Watchers watchers,
            Notifications notifications,
            Settings settings,
            Clock clock) {
        this.clock = clock;
        this.limits = settings.limits().toQueryLimits();
        this.notifications = notifications;
        this.scenes = scenes;
        this.history = history;
        this.watchers = watchers;
        this.mostListeners = settings.limits().listeners();
        this.places = new Semaphore(mostListeners);
        ThreadPoolExecutor.DiscardPolicy drop = new ThreadPoolExecutor.DiscardPolicy();
        this.timer = new ScheduledThreadPoolExecutor(1, new CustomizableThreadFactory("events-timer-"), drop);
        this.steps = new ThreadPoolExecutor(
                0,
                Integer.MAX_VALUE,
                1,
                TimeUnit.MINUTES,
                new SynchronousQueue<>(),
                new CustomizableThreadFactory("events-"),
                drop);
    }

    @PostConstruct
    void start() {
        notifications.receive((scene, event) -> {
            if (event.startsWith(EventText.CONTROL)) {
                sendPress(scene, event.getBytes(StandardCharsets.UTF_8));
            } else {
                send(scene, event.getBytes(StandardCharsets.UTF_8));
            }
        });
    }

    /** Once the answer's headers are out, the listener misses nothing. */
    public void listen(String scene, @Nullable Long lastSeen, HttpServletRequest request, HttpServletResponse response)
            throws IOException {
        if (!places.tryAcquire()) {
            throw new Refusal(
                    Refusal.Kind.BUSY,
                    "There are " + mostListeners + " listeners already. The setting is diorama.limits.listeners.");
        }
        Feed feed = requireNonNull(audiences.compute(
                        scene, (id, audience) -> (audience != null ? audience : gather(id)).grownBy(1)))
                .feed();
        Listener listener = new Listener(closed -> {
            feed.leave(closed);
            audiences.computeIfPresent(scene, (id, audience) -> audience.grownBy(-1));
            places.release();
        });
        boolean started = false;
        try {
            feed.join(listener, lastSeen);
            response.setContentType(MediaType.TEXT_EVENT_STREAM_VALUE);
            response.setCharacterEncoding("UTF-8");
            // A proxy that buffered or compressed the answer would hold events back.
            response.setHeader(HttpHeaders.CACHE_CONTROL, "no-store, no-transform");
            response.setHeader("X-Accel-Buffering", "no");
            if (!stopping && !HttpMethod.HEAD.matches(request.getMethod())) {
                response.flushBuffer();
                listener.start(scene, request);
                started = true;
            }
        } finally {
            if (!started) {
                listener.close();
            }
        }
    }

    /** Passes on what a person did, to the listeners of every instance. */
    public void report(String scene, ActionInput action) {
        byte[] event = new EventText()
                .event(action.eventName(), JsonOutput.toText(action))
                .toBytes();
        notifications.broadcast(scene, new String(event, StandardCharsets.UTF_8));
        send(scene, event);
    }

    /** Passes on what running physics has to tell, to the listeners of every instance. */
    @EventListener
    void report(PhysicsNews news) {
        for (String events : PhysicsEvents.of(news)) {
            send(news.scene(), events.getBytes(StandardCharsets.UTF_8));
            notifications.broadcast(news.scene(), events);
        }
    }

    private void send(String scene, byte[] event) {
        Audience audience = audiences.get(scene);
        if (audience != null) {
            audience.feed().send(event);
        }
    }

    /** Passes on the press of a button, to the listeners of every instance. */
    public void press(String scene, ControlTable.Setting button) {
        byte[] event = new EventText().control(button).toBytes();
        notifications.broadcast(scene, new String(event, StandardCharsets.UTF_8));
        sendPress(scene, event);
    }

    private void sendPress(String scene, byte[] event) {
        Audience audience = audiences.get(scene);
        if (audience != null) {
            audience.feed().sendPress(event);
        }
    }

    private Audience gather(String scene) {
        Feed feed = new Feed(scene, scenes, history, timer, steps, limits);
        Runnable dismiss = watchers.subscribe(scene, graph -> feed.committed(graph, clock.instant()));
        Runnable stopWatching = watchers.watch(scene, feed::wake);
        Future<?> heartbeats = timer.scheduleWithFixedDelay(
                () -> {
                    feed.send(EventText.HEARTBEAT);
                    feed.wake();
                },
                HEARTBEAT_SECONDS,
                HEARTBEAT_SECONDS,
                TimeUnit.SECONDS);
        return new Audience(
                feed,
                () -> {
                    dismiss.run();
                    stopWatching.run();
                    heartbeats.cancel(false);
                    feed.end();
                },
                0);
    }

    /** This comes before the server waits for its requests to end, which these never would. */
    @EventListener(ContextClosedEvent.class)
    void stop() {
        stopping = true;
        audiences.values().forEach(audience -> audience.feed().close());
        timer.shutdownNow();
        steps.shutdownNow();
    }
}
