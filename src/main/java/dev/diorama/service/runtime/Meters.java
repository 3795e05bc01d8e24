package dev.diorama.service.runtime;

import dev.diorama.guard.Budget;
import dev.diorama.guard.Cached;
import dev.diorama.guard.paging.Page;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.DistributionSummary;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;

/** Diorama's own metrics. None is labelled by scene, since callers choose how many scenes there are. */
@Component
public final class Meters {
    private final MeterRegistry registry;
    private final Activity writes;
    private final Activity renders;
    private final Timer commits;
    private final DistributionSummary groupSizes;
    private final Timer culls;
    private final Counter frames;
    private final Counter frameBytes;
    private final Counter droppedClients;

    Meters(MeterRegistry registry) {
        this.registry = registry;
        writes = new Activity("diorama.writes", "Writes, from the queue to the commit");
        renders = new Activity("diorama.renders", "Images, from the queue to the PNG");
        commits =
                timer("diorama.commits", "Groups of writes, applied and stored").register(registry);
        groupSizes = DistributionSummary.builder("diorama.commit.writes")
                .description("Writes in one commit")
                .register(registry);
        culls = timer("diorama.culls", "Draw lists made").register(registry);
        frames = Counter.builder("diorama.frames")
                .description("Frames sent to viewers")
                .register(registry);
        frameBytes = Counter.builder("diorama.frame.bytes")
                .description("Size of the frames sent")
                .register(registry);
        droppedClients = Counter.builder("diorama.clients.dropped")
                .description("Slow or idle clients that had to make room")
                .register(registry);
        gauge("diorama.memory.used.bytes", "Of the heap's budget", Budget.HEAP::used);
        gauge("diorama.memory.cached.bytes", "Of what is used: pages and caches, which make room", Cached::totalBytes);
        FunctionCounter.builder("diorama.page.loads", this, unused -> Page.loads())
                .description("Meshes and images loaded from the store")
                .register(registry);
        gauge("diorama.memory.budget.bytes", "The part of the heap that may be promised", Budget.HEAP::limit);
    }

    public <T> T render(Supplier<T> work) {
        return renders.measure(work);
    }

    public <T> T cull(Supplier<T> work) {
        return timed(culls, work);
    }

    public void frameSent(int bytes) {
        frames.increment();
        frameBytes.increment(bytes);
    }

    public void clientDropped() {
        droppedClients.increment();
    }

    void countRequests(Supplier<Number> count) {
        gauge("diorama.requests", "Requests under way", count);
    }

    public void countViewers(Supplier<Number> count) {
        gauge("diorama.viewers", "Open streams", count);
    }

    public void countUploads(Supplier<Number> count) {
        gauge("diorama.uploads", "Large bodies being taken in", count);
    }

    public <T> T write(Supplier<T> work) {
        return writes.measure(work);
    }

    public void commit(int groupSize, Runnable work) {
        groupSizes.record(groupSize);
        commits.record(work);
    }

    public void countOpenScenes(Map<?, ?> scenes) {
        gauge("diorama.scenes.open", "Scenes in memory", scenes::size);
    }

    private void gauge(String name, String description, Supplier<Number> value) {
        Gauge.builder(name, value).description(description).register(registry);
    }

    private static Timer.Builder timer(String name, String description) {
        return Timer.builder(name)
                .description(description)
                .publishPercentileHistogram()
                .maximumExpectedValue(Duration.ofSeconds(10));
    }

    private static <T> T timed(Timer timer, Supplier<T> work) {
        long start = System.nanoTime();
        T result = work.get();
        timer.record(System.nanoTime() - start, TimeUnit.NANOSECONDS);
        return result;
    }

    /** Work that queues, and may be refused. */
    private final class Activity {
        private final AtomicInteger queued = new AtomicInteger();
        private final Timer done;
        private final Counter refused;

        Activity(String name, String description) {
            done = timer(name, description).register(registry);
            refused = Counter.builder(name + ".refused").register(registry);
            gauge(name + ".queued", "Waiting or under way", queued::get);
        }

        <T> T measure(Supplier<T> work) {
            queued.incrementAndGet();
            try {
                return timed(done, work);
            } catch (RuntimeException e) {
                refused.increment();
                throw e;
            } finally {
                queued.decrementAndGet();
            }
        }
    }
}
