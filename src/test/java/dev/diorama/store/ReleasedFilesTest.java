package dev.diorama.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.geometry.array.ContentHash;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A fixture that is made again would no longer show that what a release stored still opens. */
class ReleasedFilesTest {
    @ParameterizedTest
    @CsvSource({
        "src/test/resources/fixtures/v1/diorama.db, 93549b95ffcf036255fe49b2872c8d0f64b7e33503c89b3b32352b03da2b2daa",
        "src/test/resources/fixtures/v1/document.json, 104f330c0cf19460c1c6a2945c37593fd4a9dbb6b9bdda35b1f6fb72ef1bd552",
        "src/main/resources/db/migration/V1__store.sql, bcd265e321d34a33d9fd73b3309a5a92e35f3e59064737c5d720ede0c8523cd8"
    })
    void theFixturesAndMigrationsOfAReleaseNeverChange(Path file, String sha256) throws IOException {
        assertThat(ContentHash.of(Files.readAllBytes(file))).isEqualTo(sha256);
    }
}
