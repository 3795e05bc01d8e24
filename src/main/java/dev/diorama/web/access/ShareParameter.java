package dev.diorama.web.access;

import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.catalina.connector.Request;
import org.apache.catalina.connector.Response;
import org.apache.catalina.valves.ValveBase;

/** Takes {@code share=} out of a request's query before anything else sees it, so that it reaches no log and no route. */
final class ShareParameter extends ValveBase {
    private static final String START = "share=";
    private static final String ATTRIBUTE = ShareParameter.class.getName();

    ShareParameter() {
        super(true);
    }

    static Optional<String> of(HttpServletRequest request) {
        return Optional.ofNullable((String) request.getAttribute(ATTRIBUTE));
    }

    @Override
    public void invoke(Request request, Response response) throws IOException, ServletException {
        String query = request.getQueryString();
        if (query != null && query.contains(START)) {
            List<String> others = new ArrayList<>();
            for (String pair : query.split("&", -1)) {
                if (pair.startsWith(START)) {
                    request.setAttribute(ATTRIBUTE, Bearer.unescape(pair.substring(START.length())));
                } else {
                    others.add(pair);
                }
            }
            request.getCoyoteRequest().queryString().setString(others.isEmpty() ? null : String.join("&", others));
        }
        getNext().invoke(request, response);
    }
}
