package dev.diorama.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.cli.ModelFile;
import dev.diorama.model.Npm;
import dev.diorama.model.TestGlb;
import dev.diorama.web.TestServer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The benchmarks beside three.js: of thumbnails with one small model and without F3D, and of frames with a few boxes. */
class ThumbnailReportIT {
    @Test
    void threeJsDrawsTheSameOutlineAndAPeerThatDrawsNothingDoesNotCount(@TempDir Path folder) throws Exception {
        Npm.installIfMissing(ThreeJs.FOLDER, "three");
        Path file =
                Files.write(folder.resolve("triangle.glb"), TestGlb.triangle().bytes());
        ThumbnailReport report = new ThumbnailReport();
        report.warmUps = 0;
        report.rounds = 1;
        try (ThreeJs three = new ThreeJs()) {
            report.printTable(
                    List.of(new ModelFile(file, folder)),
                    TestServer.shared(),
                    three,
                    (model, side) -> Optional.empty());
            // It stops unless both sides draw the same boxes.
            assertThat(new PageFrames(100).measure(TestServer.shared(), three, 0, 2))
                    .allMatch(times -> times.whole() > 0);
        }
        assertThat(report.againstThree).hasSize(1);
        assertThat(report.againstF3d).isEmpty();
    }
}
