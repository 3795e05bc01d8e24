package dev.diorama;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingNamesTest {
    @ParameterizedTest
    @CsvSource({
        "--diorama.tokn=secret, diorama.token",
        "--token=secret, diorama.token",
        "--port=9000, server.port",
        "--data-dir=secret, diorama.data-dir",
        "--diorama.nodes=9, diorama.limits.nodes",
        "--diorama.render.devices, diorama.render.device"
    })
    void aSlipIsAnsweredWithTheRightName(String argument, String meant) {
        assertThat(SettingNames.complaint("--server.port=0", argument).orElseThrow())
                .contains(argument.split("=", 2)[0], "Did you mean --" + meant + "?")
                .doesNotContain("secret");
    }

    @Test
    void everySpellingThatSpringTakesPasses() {
        assertThat(SettingNames.complaint(
                        "--diorama.dataDir=a=b",
                        "--diorama.limits.json_size=1MB",
                        "--diorama.allowed-origins[0]=http://a",
                        "--debug",
                        "--spring.datasource.url=x"))
                .isEmpty();
        assertThat(SettingNames.complaint("--diorama.physics=on").orElseThrow()).doesNotContain("Did you mean");
    }

    @Test
    void theManualHasEverySetting() throws IOException {
        assertThat(Files.readString(Path.of("docs", "operating.md")))
                .contains(SettingNames.known()
                        .map(name -> "`" + name.replace("diorama.limits.", "") + "`")
                        .toList());
    }
}
