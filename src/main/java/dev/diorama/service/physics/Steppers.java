package dev.diorama.service.physics;

import dev.diorama.guard.Budget;
import dev.diorama.guard.Refusal;
import dev.diorama.service.Scenes;
import dev.diorama.service.Watchers;
import dev.diorama.service.runtime.Settings;
import dev.diorama.store.physics.UnsettledScenes;
import jakarta.annotation.PreDestroy;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.context.event.ContextRefreshedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import org.springframework.stereotype.Component;

/** Gives a {@link Stepper} to each scene that needs one and that no other instance steps, and keeps their leases. */
@Component
final class Steppers {
    private static final Logger LOG = LoggerFactory.getLogger(Steppers.class);
    private static final long POLL_MILLIS = 750;

    /** Each has a thread and a world of Bullet's. Past this many, those at rest make room, and then a scene waits. */
    private static final int MOST_STEPPERS = 256;

    private final ScheduledExecutorService manager = new ScheduledThreadPoolExecutor(
            1, new CustomizableThreadFactory("physics-manager-"), new ThreadPoolExecutor.DiscardPolicy());
    private final ExecutorService threads = Executors.newCachedThreadPool(new CustomizableThreadFactory("physics-"));
    private final Map<String, Stepper> byScene = new ConcurrentHashMap<>();

    /** The scenes that were tried since the last poll, so that a flood of writes does not ask for a lease with each. */
    private final Set<String> tried = ConcurrentHashMap.newKeySet();

    private final Stepper.Context context;
    private final Runnable stopReclaiming;

    Steppers(
            Scenes scenes,
            Watchers watchers,
            UnsettledScenes unsettled,
            Settings settings,
            ApplicationEventPublisher events) {
        // Half of the cores, so that running scenes cannot starve the requests.
        Semaphore cores = new Semaphore(Math.max(1, Runtime.getRuntime().availableProcessors() / 2), true);
        context = new Stepper.Context(
                scenes, watchers, unsettled, settings.limits().toPhysicsLimits(), cores, events::publishEvent);
        stopReclaiming = Budget.HEAP.addReclaimer(Budget.Reclaimable.IDLE_SCENES, () -> {
            dismissOneAtRest();
            // Its memory comes back on its own thread, in a moment.
            return false;
        });
    }

    @EventListener(ContextRefreshedEvent.class)
    void start() {
        context.watchers().watchPhysics(scene -> {
            if (!byScene.containsKey(scene) && tried.add(scene)) {
                manage(() -> take(scene));
            }
        });
        Future<?> unused =
                manager.scheduleWithFixedDelay(() -> guarded(this::poll), 0, POLL_MILLIS, TimeUnit.MILLISECONDS);
    }

    /** Finds the scenes that a restart or another instance has left. */
    private void poll() {
        tried.clear();
        if (context.unsettled().needsLeases()) {
            byScene.forEach((scene, stepper) -> {
                if (!lease(scene, stepper)) {
                    stepper.dismiss();
                }
            });
        }
        context.unsettled().list().forEach(this::take);
    }

    private void take(String scene) {
        if (byScene.containsKey(scene)) {
            return;
        }
        Stepper stepper = new Stepper(scene, context);
        if (byScene.size() >= MOST_STEPPERS) {
            dismissOneAtRest();
        } else if (lease(scene, stepper)) {
            byScene.put(scene, stepper);
            threads.execute(() -> {
                guarded(stepper);
                manage(() -> {
                    byScene.remove(scene);
                    context.unsettled().release(scene);
                });
            });
        }
    }

    private boolean lease(String scene, Stepper stepper) {
        long asked = System.nanoTime();
        boolean isHeld = context.unsettled().lease(scene);
        if (isHeld) {
            stepper.leasedAt(asked);
        }
        return isHeld;
    }

    private void dismissOneAtRest() {
        byScene.values().stream().filter(Stepper::isIdle).findAny().ifPresent(Stepper::dismiss);
    }

    private void manage(Runnable work) {
        manager.execute(() -> guarded(work));
    }

    /** The next poll makes up for whatever fails. The store says for itself when it is down. */
    private static void guarded(Runnable work) {
        try {
            work.run();
        } catch (Refusal refusal) {
            LOG.debug("Physics waits: {}", refusal.detail());
        } catch (RuntimeException | OutOfMemoryError e) {
            LOG.error("Physics failed", e);
        }
    }

    /** The leases are given back, so that another instance need not wait for them to end. */
    @PreDestroy
    void stop() throws InterruptedException {
        stopReclaiming.run();
        manager.shutdown();
        manager.awaitTermination(5, TimeUnit.SECONDS);
        byScene.values().forEach(Stepper::dismiss);
        threads.shutdown();
        threads.awaitTermination(5, TimeUnit.SECONDS);
        byScene.keySet().forEach(scene -> guarded(() -> context.unsettled().release(scene)));
    }
}
