package dev.diorama.web;

import dev.diorama.guard.Refusal;
import dev.diorama.json.JsonOutput;
import dev.diorama.web.wire.Problem;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.http.HttpHeaders;
import org.springframework.web.ErrorResponse;
import org.springframework.web.HttpRequestMethodNotSupportedException;
import org.springframework.web.bind.annotation.ControllerAdvice;
import org.springframework.web.bind.annotation.ExceptionHandler;

/** Answers every failure as an RFC 9457 problem. */
@ControllerAdvice
public class Problems {
    private static final Logger LOG = LoggerFactory.getLogger(Problems.class);

    public static void send(Problem problem, HttpServletResponse response) throws IOException {
        if (response.isCommitted()) {
            return;
        }
        response.resetBuffer();
        response.setStatus(problem.status());
        response.setHeader(HttpHeaders.ETAG, null);
        response.setHeader(HttpHeaders.CACHE_CONTROL, "no-store");
        if (problem.status() == Refusal.Kind.BUSY.status()) {
            response.setHeader(HttpHeaders.RETRY_AFTER, "1");
        }
        byte[] body = JsonOutput.toBytes(problem);
        response.setContentType(Problem.MEDIA_TYPE);
        response.setContentLength(body.length + 1);
        response.getOutputStream().write(body);
        response.getOutputStream().write('\n');
    }

    @ExceptionHandler
    void handle(Exception failure, HttpServletRequest request, HttpServletResponse response) throws IOException {
        if (response.isCommitted() && !(NestedExceptionUtils.getMostSpecificCause(failure) instanceof IOException)) {
            // Only a broken connection can tell the caller now that what it got, a backup perhaps, is not whole.
            throw new IOException("An answer was cut short", failure);
        }
        if (failure instanceof ErrorResponse spring) {
            spring.getHeaders().forEach((name, values) -> response.setHeader(name, String.join(", ", values)));
        }
        if (NestedExceptionUtils.getMostSpecificCause(failure) instanceof Refusal refusal
                && refusal.is(Refusal.Reason.TEMPORARY)) {
            response.setHeader(HttpHeaders.RETRY_AFTER, "1");
        }
        send(describe(failure, request), response);
    }

    private static Problem describe(Exception failure, HttpServletRequest request) {
        // One that comes up while an answer is being written is wrapped by the JSON library.
        if (NestedExceptionUtils.getMostSpecificCause(failure) instanceof Refusal refusal) {
            return Problem.of(
                    refusal.is(Refusal.Reason.GARBLED_UPLOAD) && isFromCurl(request)
                            ? refusal.saying(
                                    refusal.detail() + " Send a file by --data-binary @file; -d changes its bytes.")
                            : refusal);
        }
        String route = request.getMethod() + " " + Refusal.quote(request.getRequestURI());
        if (failure instanceof HttpRequestMethodNotSupportedException wrong) {
            Set<?> allowed = wrong.getHeaders().getAllow();
            return Problem.of(405, "There is no route " + route + "; that path takes " + allowed + ".", null);
        }
        if (failure instanceof ErrorResponse spring) {
            int status = spring.getStatusCode().value();
            String detail = status == 404 ? "There is no route " + route + ". /docs lists them." : failure.getMessage();
            return Problem.of(status, String.valueOf(detail), null);
        }
        Throwable cause = NestedExceptionUtils.getMostSpecificCause(failure);
        if (cause instanceof OutOfMemoryError) {
            LOG.warn("{} ran out of memory", route);
            return Problem.of(413, "The request does not fit in memory. Raise the Java heap with -Xmx.", null);
        }
        if (cause instanceof IOException) {
            return Problem.of(400, "The connection broke off, or the body ended before its stated length.", null);
        }
        LOG.error("{} failed", route, failure);
        return Problem.of(500, "Diorama has a fault here; its log has the details.", null);
    }

    private static boolean isFromCurl(HttpServletRequest request) {
        String agent = request.getHeader(HttpHeaders.USER_AGENT);
        return agent != null && agent.startsWith("curl/");
    }
}
