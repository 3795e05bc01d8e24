package dev.diorama.bench.load;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import tools.jackson.databind.json.JsonMapper;

/** The peer's side of {@link PoseFlood}. */
final class MeshCat {
    private MeshCat() {}

    static PoseFlood.Rates flood(String python, Duration time) throws IOException, InterruptedException {
        Process peer = new ProcessBuilder(
                        python,
                        "scripts/peers/meshcat_poses.py",
                        Integer.toString(PoseFlood.NODES),
                        Long.toString(time.toSeconds()))
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        byte[] output = peer.getInputStream().readAllBytes();
        assertThat(peer.waitFor()).as("MeshCat's exit status").isZero();
        return JsonMapper.shared().readValue(output, PoseFlood.Rates.class);
    }
}
