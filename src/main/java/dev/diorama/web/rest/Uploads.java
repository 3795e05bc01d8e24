package dev.diorama.web.rest;

import dev.diorama.guard.Refusal;
import dev.diorama.service.Meters;
import dev.diorama.service.Settings;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.stereotype.Component;
import org.springframework.util.StringUtils;
import org.springframework.web.filter.OncePerRequestFilter;
import org.springframework.web.servlet.HandlerExceptionResolver;

/** Limits how many large bodies are dealt with at once. Small ones, such as a robot's poses, never wait for them. */
@Component
class Uploads extends OncePerRequestFilter {
    private static final long LARGE_BYTES = 1 << 20;
    /** Long enough that a burst of modest uploads passes with no refusal. */
    private static final long WAIT_MILLIS = 1000;

    private final int most;
    private final Semaphore places;
    private final HandlerExceptionResolver problems;

    Uploads(
            Settings settings,
            Meters meters,
            @Qualifier("handlerExceptionResolver") HandlerExceptionResolver problems) {
        this.most = settings.limits().uploads();
        this.places = new Semaphore(most, true);
        this.problems = problems;
        meters.countUploads(() -> most - places.availablePermits());
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        try (Place place = new Place()) {
            long stated = request.getContentLengthLong();
            // The container reads a multipart body itself, so one of unknown length cannot be measured on the way.
            boolean unmeasured = stated < 0 && StringUtils.startsWithIgnoreCase(request.getContentType(), "multipart/");
            place.takeIfLarge(unmeasured ? Long.MAX_VALUE : stated);
            chain.doFilter(new WatchedBody(request, place::takeIfLarge), response);
        } catch (Refusal refusal) {
            problems.resolveException(request, response, null, refusal);
        }
    }

    private final class Place implements AutoCloseable {
        private boolean taken;

        void takeIfLarge(long bytes) {
            if (taken || bytes <= LARGE_BYTES) {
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
        public void close() {
            if (taken) {
                places.release();
            }
        }
    }
}
