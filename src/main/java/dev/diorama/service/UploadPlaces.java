package dev.diorama.service;

import dev.diorama.guard.Refusal;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.springframework.stereotype.Component;

/** Limits how many large bodies are dealt with at once. Small ones, such as a robot's poses, never wait for them. */
@Component
public final class UploadPlaces {
    private static final long LARGE_BYTES = 1 << 20;

    /** Long enough that a burst of modest uploads passes with no refusal. */
    private static final long WAIT_MILLIS = 1000;

    private final int most;
    private final Semaphore places;

    UploadPlaces(Settings settings, Meters meters) {
        this.most = settings.limits().uploads();
        this.places = new Semaphore(most, true);
        meters.countUploads(() -> most - places.availablePermits());
    }

    /** For one body, be it a request's or a message on a stream. */
    public Place newPlace() {
        return new Place();
    }

    /** Takes up no room until its body turns out large. Any thread may close it. */
    public final class Place implements AutoCloseable {
        private boolean taken;
        private boolean closed;

        private Place() {}

        public synchronized void takeIfLarge(long bytes) {
            if (taken || closed || bytes <= LARGE_BYTES) {
                return;
            }
            try {
                taken = places.tryAcquire(WAIT_MILLIS, TimeUnit.MILLISECONDS);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
            if (!taken) {
                throw new Refusal(
                        Refusal.Kind.BUSY,
                        most + " large bodies are being taken in already. The setting is diorama.limits.uploads.");
            }
        }

        @Override
        public synchronized void close() {
            if (taken) {
                places.release();
            }
            taken = false;
            closed = true;
        }
    }
}
