package dev.diorama.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.diorama.LongRun;
import dev.diorama.web.Answer;
import dev.diorama.web.Client;
import dev.diorama.web.JarProcess;
import dev.diorama.web.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The real jar on a real volume of 48 MB, mounted in a namespace of its own so that no privilege is needed. */
class FullDiskIT {
    @TempDir
    Path volume;

    private Program holder;
    private String namespace;

    @BeforeEach
    void mount() throws IOException {
        holder = new Program(
                volume.getParent(),
                Map.of(),
                "unshare",
                "-Urm",
                "sh",
                "-c",
                "mount -t tmpfs -o size=48m tmpfs \"$0\" && echo mounted by $$ && exec cat",
                volume.toString());
        namespace = holder.await("mounted by (\\d+)").group(1);
    }

    @AfterEach
    void unmount() {
        holder.close();
    }

    @Test
    @LongRun
    void itServesReadsStartsAgainAndDeletingFreesRoom() throws IOException {
        int stored = 0;
        try (JarProcess jar = start()) {
            Client server = jar.client();
            server.put("/scenes/kept/nodes/a", "{'mesh':{'shape':'box'}}").ok();
            server.put("/assets/picture", Noise.png(500, 1)).ok();
            IntFunction<Answer> store = number -> server.put(
                    "/scenes/large/meshes/m" + number,
                    Noise.binaryPoints(60_000, number).array());
            Answer refusal = store.apply(0);
            while (refusal.status() == 201) {
                refusal = store.apply(++stored);
            }
            refusal.refused(503, null, "the disk is full");
            assertThat(stored).isGreaterThan(10);
            takeTheRest("first");
            server.put("/scenes/kept/nodes/b", "{}").refused(503, null, "the disk is full");
            assertThat(Metrics.health(server, "liveness")).isEqualTo(200);
        }
        takeTheRest("second");

        try (JarProcess jar = start()) {
            Client server = jar.client();
            assertThat(server.get("/scenes/large/meshes").each("id")).hasSize(stored);
            server.get("/scenes/kept/render.png?width=16&height=16").ok();
            takeTheRest("third");

            server.delete("/assets/picture").ok();
            server.delete("/scenes/large").ok();
            server.put("/scenes/kept/meshes/m", Noise.binaryPoints(200_000, 0).array())
                    .expect(201);
            Eventually.holds(() -> Files.size(inside("data/diorama.db")) < 8 << 20);
            assertThat(server.get("/trash").each("scene")).isEmpty();
            assertThat(server.get("/scenes/kept/nodes").each("id")).containsExactly("a");
            assertThat(Metrics.health(server, "readiness")).isEqualTo(200);
        }
    }

    @Test
    void aTemporaryFolderThatCannotBeUsedIsNamedAsTheCause() {
        assertThatThrownBy(() -> JarProcess.start(volume, List.of("-Dorg.sqlite.tmpdir=" + volume.resolve("missing"))))
                .hasMessageContaining("temporary folder " + volume.resolve("missing"))
                .hasMessageNotContaining("damaged");
    }

    private JarProcess start() throws IOException {
        return JarProcess.startThrough(
                List.of("nsenter", "-t", namespace, "-U", "-m", "--preserve-credentials"),
                "--diorama.data-dir=" + volume.resolve("data"),
                "--diorama.showcase=false");
    }

    private Path inside(String name) {
        return Path.of("/proc/" + namespace + "/root" + volume.resolve(name));
    }

    /** As another program on the same volume would. */
    private void takeTheRest(String name) {
        assertThatThrownBy(() -> Files.write(inside(name), new byte[48 << 20])).hasMessageContaining("No space left");
    }
}
