package dev.diorama.service.access;

import dev.diorama.guard.Refusal;
import dev.diorama.store.token.NamedToken;
import dev.diorama.store.token.TokenTable;
import jakarta.annotation.PostConstruct;
import jakarta.annotation.PreDestroy;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import org.springframework.stereotype.Component;

/** The sockets and event streams that named tokens hold open. It asks the store, so it needs no word from other instances. */
@Component
final class OpenStreams {
    private static final Logger LOG = LoggerFactory.getLogger(OpenStreams.class);
    private static final long BETWEEN_CHECKS_MILLIS = 500;

    private record Opened(NamedToken token, String scene, Runnable close) {}

    private final Set<Opened> open = ConcurrentHashMap.newKeySet();
    private final ScheduledExecutorService timer =
            new ScheduledThreadPoolExecutor(1, new CustomizableThreadFactory("tokens-"));
    private final TokenTable table;
    private final Clock clock;

    OpenStreams(TokenTable table, Clock clock) {
        this.table = table;
        this.clock = clock;
    }

    @PostConstruct
    void start() {
        Future<?> unused = timer.scheduleWithFixedDelay(
                this::closeEnded, BETWEEN_CHECKS_MILLIS, BETWEEN_CHECKS_MILLIS, TimeUnit.MILLISECONDS);
    }

    @PreDestroy
    void stop() {
        timer.shutdownNow();
    }

    /** Returns what takes it out again. */
    Runnable add(NamedToken token, String scene, Runnable close) {
        Opened stream = new Opened(token, scene, close);
        open.add(stream);
        return () -> open.remove(stream);
    }

    void closeEnded() {
        List<Opened> streams = List.copyOf(open);
        try {
            // An expiry needs no store, which may be down.
            streams.stream()
                    .filter(stream -> stream.token.hasExpired(clock.instant()))
                    .forEach(this::close);
            Map<String, NamedToken> valid =
                    table
                            .withIds(streams.stream()
                                    .map(stream -> stream.token.id())
                                    .collect(Collectors.toSet()))
                            .stream()
                            .collect(Collectors.toMap(NamedToken::id, token -> token));
            for (Opened stream : streams) {
                NamedToken token = valid.get(stream.token.id());
                if (token == null || !token.opens(stream.scene)) {
                    close(stream);
                }
            }
        } catch (Refusal refusal) {
            LOG.debug("The streams' tokens are checked again soon: {}", refusal.detail());
        } catch (RuntimeException | OutOfMemoryError e) {
            LOG.error("Checking the streams' tokens failed, and is tried again", e);
        }
    }

    private void close(Opened stream) {
        if (open.remove(stream)) {
            stream.close.run();
        }
    }
}
