package dev.diorama.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The small form of {@code scripts/bench-cloud}. */
class CloudFlightIT {
    @Test
    void aCloudOfThreeTimesTheHeapIsUploadedSeenAndSearched(@TempDir Path folder) throws IOException {
        CloudFlight.Plan plan = new CloudFlight.Plan(12_200_000, "100m", 240, 2, 400);

        CloudFlight.Figures run = CloudFlight.run(plan, folder, (api, scene) -> {
            api.get(scene + "/export.glb").refused(413, null, "too large for a GLB");
            api.get(scene + "/document").refused(413, null, "assets=false");
        });

        assertThat(run.fileBytes()).isGreaterThan(3 * (100L << 20));
        assertThat(run.points()).isEqualTo(plan.points());
        assertThat(run.raysExact()).isEqualTo(plan.rays());
        assertThat(run.mostPointsDrawn()).isBetween(10_000L, 1_000_000L);
        assertThat(run.progress()).containsPattern("survey: \\w+ing \\d+%").contains("\"tiles\":");
    }
}
