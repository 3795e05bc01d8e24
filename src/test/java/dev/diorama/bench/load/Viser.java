package dev.diorama.bench.load;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import tools.jackson.databind.json.JsonMapper;

/** The peer's side of {@link PoseFlood}. */
final class Viser {
    private Viser() {}

    /** {@code instances} is the size of a batched mesh, or 0 for a node each. */
    static PoseFlood.Rates flood(String python, Duration time, int instances) throws IOException, InterruptedException {
        Process peer = new ProcessBuilder(
                        python,
                        "scripts/peers/viser_poses.py",
                        Integer.toString(PoseFlood.NODES),
                        Long.toString(time.toSeconds()),
                        Integer.toString(instances))
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        byte[] output = peer.getInputStream().readAllBytes();
        assertThat(peer.waitFor()).as("viser's exit status").isZero();
        return JsonMapper.shared().readValue(output, PoseFlood.Rates.class);
    }
}
