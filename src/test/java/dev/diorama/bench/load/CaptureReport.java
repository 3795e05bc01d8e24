package dev.diorama.bench.load;

import java.io.IOException;
import java.util.List;

/** Runs scripts/peers/captures.py against the real jar. Arguments: a Python that has the peers, and the model. */
public final class CaptureReport {
    private CaptureReport() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        int status;
        try (Service service = new Service(List.of("-Xmx1g"))) {
            status = new ProcessBuilder(
                            args[0],
                            "scripts/peers/captures.py",
                            service.client().url(""),
                            args[1])
                    .inheritIO()
                    .start()
                    .waitFor();
        }
        System.exit(status);
    }
}
