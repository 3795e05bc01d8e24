package dev.diorama.web.rest;

import dev.diorama.guard.Refusal;
import dev.diorama.service.UploadPlaces;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.stereotype.Component;
import org.springframework.util.StringUtils;
import org.springframework.web.filter.OncePerRequestFilter;
import org.springframework.web.servlet.HandlerExceptionResolver;

/** Gives a request with a large body its place among the uploads, and has every body watched as it is read. */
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
            long stated = request.getContentLengthLong();
            // The container reads a multipart body itself, so one of unknown length cannot be measured on the way.
            boolean unmeasured = stated < 0 && StringUtils.startsWithIgnoreCase(request.getContentType(), "multipart/");
            place.takeIfLarge(unmeasured ? Long.MAX_VALUE : stated);
            chain.doFilter(new WatchedBody(request, place::takeIfLarge), response);
        } catch (Refusal refusal) {
            problems.resolveException(request, response, null, refusal);
        }
    }
}
