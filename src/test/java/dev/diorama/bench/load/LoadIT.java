package dev.diorama.bench.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.bench.Layout;
import dev.diorama.web.TestServer;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The load driver at a small size. Each run also holds what its viewer was sent against the draw list. */
class LoadIT {
    private static final Duration BRIEFLY = Duration.ofMillis(300);

    private final TestServer server = TestServer.shared();

    @Test
    void aMovedItemTakesAtMost32Bytes() {
        PoseFlood flood = new PoseFlood(server, 2 * PoseFlood.POSES_A_REQUEST);
        for (PoseFlood.Rates rates :
                List.of(flood.run(Movers::nextBinary, false, BRIEFLY), flood.run(Movers::nextJson, true, BRIEFLY))) {
            assertThat(rates.delivered()).isPositive().isLessThanOrEqualTo(rates.written() * (1 + 1e-9));
            assertThat(rates.bytesAnItem()).isBetween(28.0, 32.0);
        }
    }

    @Test
    void everyWriteReachesEveryViewerBesideAStalledOneAndThenAllIsSilent() throws InterruptedException {
        try (Audience audience = new Audience(Stage.upload(server, Layout.city(2, 1, 100)), 200, 3, true)) {
            audience.addStalledViewer();
            assertThat(audience.run(BRIEFLY).frames()).isBetween(3, 3 * 9);
            assertThat(audience.framesAtRest(BRIEFLY)).isZero();
        }
    }

    @Test
    void aLiveRunIsReadBackByItsInstants() throws IOException {
        try (LiveRun run = new LiveRun(server, 1000)) {
            run.run(BRIEFLY);
            run.checkLayouts();
            assertThat(run.replay(3).exact()).isEqualTo(3);
        }
    }
}
