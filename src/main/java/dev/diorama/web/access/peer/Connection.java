package dev.diorama.web.access.peer;

import static java.util.Objects.requireNonNull;

import jakarta.servlet.ServletRequest;
import java.net.InetSocketAddress;
import org.apache.catalina.connector.Request;
import org.apache.catalina.connector.RequestFacade;
import org.springframework.beans.DirectFieldAccessor;
import org.springframework.web.util.WebUtils;

/**
 * The TCP connection that a request came on.
 *
 * @param id never used again in this process, unlike the client's port
 */
public record Connection(String id, InetSocketAddress client, InetSocketAddress server) {
    /**
     * From Tomcat's own request. Under {@code server.forward-headers-strategy} the servlet API reports the address in a
     * forwarded header, with which a client could name another user's connection.
     */
    public static Connection of(ServletRequest servletRequest) {
        RequestFacade facade = requireNonNull(WebUtils.getNativeRequest(servletRequest, RequestFacade.class));
        Request request = (Request) requireNonNull(new DirectFieldAccessor(facade).getPropertyValue("request"));
        return new Connection(
                request.getServletConnection().getConnectionId(),
                new InetSocketAddress(request.getPeerAddr(), request.getRemotePort()),
                new InetSocketAddress(request.getLocalAddr(), request.getLocalPort()));
    }
}
