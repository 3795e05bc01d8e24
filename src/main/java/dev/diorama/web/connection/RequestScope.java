package dev.diorama.web.connection;

import dev.diorama.guard.Caller;
import dev.diorama.guard.Memory;
import dev.diorama.guard.Refusal;
import dev.diorama.guard.Reservation;
import dev.diorama.service.runtime.Admission;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;
import org.springframework.web.filter.OncePerRequestFilter;
import org.springframework.web.servlet.HandlerExceptionResolver;

/** Admits a request to the API, and gives it its caller and its reservation of memory. It comes after the token's check. */
@Component
@Order(0)
class RequestScope extends OncePerRequestFilter {
    private static final String API = "/api/v1/";

    private final Admission admission;
    private final SlowClients slowClients;
    private final HandlerExceptionResolver problems;

    RequestScope(
            Admission admission,
            SlowClients slowClients,
            @Qualifier("handlerExceptionResolver") HandlerExceptionResolver problems) {
        this.admission = admission;
        this.slowClients = slowClients;
        this.problems = problems;
    }

    @Override
    protected boolean shouldNotFilter(HttpServletRequest request) {
        return !request.getServletPath().startsWith(API);
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        ClientSocket socket = WatchedProtocol.current();
        String[] path = request.getServletPath().substring(API.length()).split("/", 3);
        String subject = path.length > 1 && path[0].equals("scenes") ? Admission.scene(path[1]) : "/" + path[0];
        try (Admission.Ticket ticket = admission.enter(subject, () -> socket != null && socket.isWaitingForClient());
                HttpCaller caller = socket == null ? null : new HttpCaller(socket);
                Caller.Binding binding = (caller == null ? Caller.NONE : caller).bind();
                Reservation memory = Memory.open()) {
            if (socket != null) {
                slowClients.holds(socket, memory);
            }
            chain.doFilter(request, response);
        } catch (Refusal refusal) {
            problems.resolveException(request, response, null, refusal);
        }
    }
}
