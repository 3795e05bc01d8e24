package dev.diorama.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.diorama.guard.Ids;
import dev.diorama.guard.Refusal;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.MissingNode;

/** The {@code upload} command. */
@Command(
        name = "upload",
        description = "Uploads a file of any size to a running service, and shows how far its import has got.",
        mixinStandardHelpOptions = true)
final class UploadCommand implements Callable<Integer> {
    private static final long POLL_MILLIS = 500;
    private static final int PERCENT_A_LINE = 5;

    @Parameters(paramLabel = "<file>", description = "The model, cloud or image.")
    private Path file = Path.of("");

    @Option(names = "--id", description = "The asset's id. Default: the file's name without its ending.")
    private @Nullable String id;

    @Option(names = "--url", description = "Where the service is. Default: ${DEFAULT-VALUE}.")
    private String url = "http://localhost:8080";

    @Option(names = "--token", defaultValue = "${env:DIORAMA_TOKEN}", description = "Default: $DIORAMA_TOKEN.")
    private @Nullable String token;

    @Spec
    private @Nullable CommandSpec command;

    private String lastLine = "";

    @Override
    public Integer call() throws InterruptedException {
        CommandLine line = requireNonNull(command).commandLine();
        String asset =
                Ids.check(id != null ? id : String.valueOf(file.getFileName()).replaceFirst("\\.\\w+$", ""));
        HttpClient client =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
        CompletableFuture<HttpResponse<String>> upload =
                client.sendAsync(put(asset), HttpResponse.BodyHandlers.ofString());
        while (true) {
            try {
                return finish(upload.get(POLL_MILLIS, TimeUnit.MILLISECONDS), line);
            } catch (TimeoutException stillGoing) {
                showProgress(client, asset, line.getErr());
            } catch (ExecutionException e) {
                throw Refusal.unavailable(
                        "The service at " + url + " does not answer, or broke the upload off: " + e.getCause());
            }
        }
    }

    private HttpRequest put(String asset) {
        if (!Files.isRegularFile(file)) {
            throw Refusal.invalid("There is no file " + file + ".");
        }
        try {
            return request("assets/" + URLEncoder.encode(asset, UTF_8).replace("+", "%20"))
                    .PUT(HttpRequest.BodyPublishers.ofFile(file))
                    .build();
        } catch (FileNotFoundException e) {
            throw Refusal.invalid(file + " cannot be read.");
        }
    }

    private HttpRequest.Builder request(String route) {
        try {
            HttpRequest.Builder request =
                    HttpRequest.newBuilder(URI.create(url.replaceFirst("/*$", "/api/v1/") + route));
            return token == null ? request : request.header("Authorization", "Bearer " + token);
        } catch (IllegalArgumentException e) {
            throw Refusal.invalid("--url must be like http://localhost:8080, and a token must be plain text.");
        }
    }

    private void showProgress(HttpClient client, String asset, PrintWriter err) throws InterruptedException {
        HttpResponse<String> answer;
        try {
            answer = client.send(
                    request("imports").timeout(Duration.ofSeconds(5)).build(), HttpResponse.BodyHandlers.ofString());
        } catch (IOException e) {
            // The upload itself will tell if the service is gone.
            return;
        }
        for (JsonNode state : jsonOf(answer).path("items")) {
            int percent = (int) (100 * state.path("progress").asDouble()) / PERCENT_A_LINE * PERCENT_A_LINE;
            String text = Progress.printable(asset + ": " + state.path("stage").asString() + " " + percent + "%");
            if (state.path("asset").asString().equals(asset) && !text.equals(lastLine)) {
                lastLine = text;
                err.println(text);
                return;
            }
        }
    }

    private static int finish(HttpResponse<String> answer, CommandLine line) {
        if (answer.statusCode() >= 300) {
            line.getErr()
                    .println(Progress.printable(jsonOf(answer)
                            .path("detail")
                            .asString("The service answered with the status " + answer.statusCode() + ".")));
            return CommandLine.ExitCode.SOFTWARE;
        }
        line.getOut().println(Progress.printable(answer.body().strip()));
        return CommandLine.ExitCode.OK;
    }

    /** A proxy may answer with a page of its own. */
    private static JsonNode jsonOf(HttpResponse<String> answer) {
        boolean isJson = answer.headers().firstValue("Content-Type").orElse("").contains("json");
        return isJson ? JsonMapper.shared().readTree(answer.body()) : MissingNode.getInstance();
    }
}
