package dev.diorama.web.rest.exchange;

import dev.diorama.guard.Refusal;
import dev.diorama.service.runtime.UploadPlaces;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletOutputStream;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpServletResponseWrapper;
import java.io.IOException;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.stereotype.Component;
import org.springframework.web.filter.OncePerRequestFilter;
import org.springframework.web.servlet.HandlerExceptionResolver;

/**
 * Gives a request with a large body its place among the uploads: from when the body has arrived until the answer starts,
 * so that a slow client holds none.
 */
@Component
class Uploads extends OncePerRequestFilter {
    private final UploadPlaces places;
    private final HandlerExceptionResolver problems;

    Uploads(UploadPlaces places, @Qualifier("handlerExceptionResolver") HandlerExceptionResolver problems) {
        this.places = places;
        this.problems = problems;
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        try (UploadPlaces.Place place = places.newPlace()) {
            chain.doFilter(new WatchedBody(request, place::takeIfLarge), leavingOnAnswer(response, place));
        } catch (Refusal refusal) {
            problems.resolveException(request, response, null, refusal);
        }
    }

    private static HttpServletResponse leavingOnAnswer(HttpServletResponse response, UploadPlaces.Place place) {
        return new HttpServletResponseWrapper(response) {
            @Override
            public ServletOutputStream getOutputStream() throws IOException {
                place.close();
                return super.getOutputStream();
            }
        };
    }
}
