package dev.diorama.web;

import dev.diorama.json.JsonOutput;
import dev.diorama.web.wire.Problem;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.Writer;
import org.apache.catalina.connector.Request;
import org.apache.catalina.connector.Response;
import org.apache.catalina.valves.ErrorReportValve;
import org.jspecify.annotations.Nullable;

/** Gives the requests that Tomcat refuses by itself, such as a path with an escaped slash, a problem and not a page. */
public final class ProblemValve extends ErrorReportValve {
    @Override
    protected void report(Request request, Response response, @Nullable Throwable failure) {
        if (response.getStatus() < 400 || response.getContentWritten() > 0 || !response.setErrorReported()) {
            return;
        }
        String reason = response.getMessage();
        if (reason == null && failure != null && response.getStatus() < 500) {
            reason = failure.getMessage();
        }
        String detail = response.getStatus() == HttpServletResponse.SC_REQUEST_TIMEOUT
                ? "The rest of the request did not come in time. Nothing was changed."
                : "The request cannot be read" + (reason == null ? "" : ": " + reason.strip())
                        + ". Escape special characters in the URL; no id holds a / or \\.";
        response.setContentType(Problem.MEDIA_TYPE);
        response.setCharacterEncoding("UTF-8");
        try {
            Writer writer = response.getReporter();
            if (writer != null) {
                writer.write(JsonOutput.toText(Problem.of(response.getStatus(), detail, null)) + "\n");
                response.finishResponse();
            }
        } catch (IOException e) {
            containerLog.debug("The client left before its error was sent", e);
        }
    }
}
