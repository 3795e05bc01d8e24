package dev.diorama;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.web.Client;
import dev.diorama.web.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MisspeltSettingIT {
    @TempDir
    Path folder;

    @Test
    void nearMissesStopTheStartWhereverTheyStand() throws IOException {
        Files.writeString(folder.resolve("application.properties"), "diorama.histroy-size=hush");
        try (Program jar = start(Map.of("DIORAMA_TOKN", "hush"), "--server.adress=hush")) {
            assertThat(jar.fail())
                    .contains("DIORAMA_TOKN", "DIORAMA_TOKEN?", "diorama.history-size?", "server.address?")
                    .doesNotContain("hush", "\tat ");
        }
        assertThat(folder.resolve("data")).doesNotExist();
    }

    @Test
    void theNamesOfOtherProgramsDoNot() throws IOException {
        Map<String, String> environment = Map.of(
                "DIORAMA_TOKEN", "hush",
                "DIORAMA_URL", "http://localhost",
                "DIORAMA_PORT", "tcp://192.0.2.1:8080",
                "DIORAMA_SERVICE_HOST", "192.0.2.1");
        try (Program jar = start(environment, "--diorama.showcase=false")) {
            Client api = new Client(Integer.parseInt(jar.await(":(\\d+)/docs").group(1)));
            api.get("/scenes").expect(401);
            api.get("/scenes", "Authorization", "Bearer hush").ok();
        }
    }

    private Program start(Map<String, String> environment, String setting) throws IOException {
        return new Program(
                folder,
                environment,
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-Dorg.sqlite.tmpdir=" + folder,
                "-jar",
                Path.of("target", "diorama.jar").toAbsolutePath().toString(),
                "--server.port=0",
                setting);
    }
}
