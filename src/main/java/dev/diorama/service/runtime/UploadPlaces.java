package dev.diorama.service.runtime;

import dev.diorama.guard.Refusal;
import dev.diorama.guard.Waits;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import org.springframework.stereotype.Component;

/** Limits how many large bodies are worked on at once, after they have arrived. Small ones, such as a robot's poses, never wait for them. */
@Component
public final class UploadPlaces {
    private static final long LARGE_BYTES = 1 << 20;

    private final int most;
    private final Duration patience;
    private final Semaphore places;

    UploadPlaces(Settings settings, Meters meters) {
        this.most = settings.limits().uploads();
        this.patience = settings.limits().waitTime();
        this.places = new Semaphore(most, true);
        meters.countUploads(() -> most - places.availablePermits());
    }

    /** For one body, be it a request's or a message on a stream. */
    public Place newPlace() {
        return new Place();
    }

    /** Takes up no room unless its body is large.  */
    public final class Place implements AutoCloseable {
        private boolean taken;
        private boolean closed;

        private Place() {}

        public void takeIfLarge(long bytes) {
            if (taken || closed || bytes <= LARGE_BYTES) {
                return;
            }
            taken = Waits.atMost(patience, places::tryAcquire);
            if (!taken) {
                throw Refusal.busy(
                        most + " large bodies are being worked on already. The setting is diorama.limits.uploads.");
            }
        }

        @Override
        public void close() {
            if (taken) {
                places.release();
            }
            taken = false;
            closed = true;
        }
    }
}
