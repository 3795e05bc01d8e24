package dev.diorama.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.Page;
import dev.diorama.model.TestFiles;
import dev.diorama.model.TestGlb;
import dev.diorama.page.Chromium;
import dev.diorama.store.TestStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** The programs in {@code examples}. */
class ExamplesIT {
    private static final Path EXAMPLES = Path.of("examples").toAbsolutePath();

    @TempDir
    Path folder;

    @Test
    void theWarehouseReportsItsDockAndAClickAndOutlivesARestart() throws IOException {
        TestStore store = TestStore.usual().create();
        TestServer api = store.start();
        try (Program warehouse = example(api, "warehouse.py")) {
            warehouse.await("robot-\\d+ entered the dock");
            assertThat(api.get("/scenes/warehouse/nodes?tag=robot").each("id")).hasSize(500);
            api.post(
                            "/scenes/warehouse/nodes",
                            "{'id':'above','parent':'robot-7','position':[0,0,0.8],'camera':{'orthoHeight':0.3,'near':0.1,'far':2}}")
                    .ok();
            try (Page page = Chromium.browser().newPage(new Browser.NewPageOptions().setViewportSize(200, 200))) {
                page.navigate(api.url("/view/warehouse?ui=0&camera=above"));
                page.waitForSelector("canvas[data-revision]");
                page.mouse().click(100, 100);
                warehouse.await("Clicked robot-7 at");
            }
            List<String> carried = carriedTotes(api);
            assertThat(carried).isNotEmpty();

            api.close();
            warehouse.await("Waiting for Diorama");
            api = store.start("--server.port=" + api.port());

            String robot = warehouse.await("(robot-\\d+) entered the dock").group(1);
            assertThat(api.get("/scenes/warehouse/nodes/" + robot)
                            .json()
                            .at("/world/position/2")
                            .asDouble())
                    .isCloseTo(0.15, within(1e-6));
            assertThat(carriedTotes(api)).containsAnyElementsOf(carried);
        } finally {
            api.close();
        }
    }

    @Test
    void theCatalogueShowsEachModelOrWhyItCannot() throws IOException {
        Path models = folder.resolve("models");
        Files.createDirectories(models.resolve("painted"));
        Files.writeString(models.resolve("painted/square.obj"), TestFiles.OBJ);
        Files.writeString(models.resolve("painted/square.mtl"), TestFiles.MTL);
        Files.write(models.resolve("painted/paint.png"), TestFiles.PAINT);
        Files.writeString(models.resolve("<b> #1.STL"), TestFiles.STL);
        Files.writeString(models.resolve("scan.ply"), TestFiles.PLY);
        Files.writeString(models.resolve("bare.obj"), TestFiles.OBJ.replace("square.mtl", "lost.mtl"));
        byte[] glb = TestGlb.textured().bytes();
        Files.write(models.resolve("sign.glb"), glb);
        Files.write(models.resolve("cut.glb"), Arrays.copyOf(glb, glb.length / 2));
        Files.writeString(models.resolve("empty.obj"), "");
        Files.writeString(models.resolve("notes.txt"), "Not a model");

        try (Program catalogue = example(TestServer.shared(), "catalogue.py", "models", "sheet")) {
            assertThat(catalogue.finish()).contains("7 files");
        }

        try (Page page = Chromium.browser().newPage()) {
            page.navigate(folder.resolve("sheet/index.html").toUri().toString());
            assertThat(page.locator("img").evaluateAll("all => all.map(image => image.naturalWidth)"))
                    .isEqualTo(Collections.nCopies(5, 256));
            assertThat(page.locator(".failed + figcaption").allTextContents()).containsExactly("cut.glb", "empty.obj");
            assertThat(page.locator("img + figcaption").allTextContents()).contains("<b> #1.STL", "painted/square.obj");
            assertThat(page.locator("small").allTextContents())
                    .singleElement()
                    .asString()
                    .contains("lost.mtl");
        }
    }

    @Test
    void theArmAvoidsCollisionsAndItsDepthLandsOnTheSurfaces() throws IOException {
        try (Program arm = example(TestServer.shared(), "arm.py", "captures")) {
            String output = arm.finish();

            assertThat(output)
                    .contains("Pose 1 sees blue block, red block, table")
                    .containsPattern("Pose 3 collides: .*link with pillar")
                    .containsPattern("Pose 4 collides: .*link with table");
            assertThat(Pattern.compile("at most ([\\d.]+) mm")
                            .matcher(output)
                            .results()
                            .map(found -> Double.valueOf(found.group(1))))
                    .hasSize(3)
                    .allMatch(millimetres -> millimetres < 1);
        }
        assertThat(folder.resolve("captures/pose-1").toFile().list())
                .containsExactlyInAnyOrder("color.png", "depth.npy", "ids.npy", "capture.json");
    }

    private static List<String> carriedTotes(Client api) {
        List<String> totes = new ArrayList<>();
        for (JsonNode robot :
                api.get("/scenes/warehouse/nodes?tag=robot").json().required("items")) {
            robot.required("children").forEach(child -> totes.add(child.asString()));
        }
        totes.remove("above");
        return totes;
    }

    private Program example(Client api, String name, String... arguments) throws IOException {
        Map<String, String> environment = Map.of("DIORAMA_URL", api.url(""), "PYTHONUNBUFFERED", "1");
        return new Program(
                folder,
                environment,
                Stream.concat(Stream.of(EXAMPLES.resolve(name).toString()), Stream.of(arguments))
                        .toArray(String[]::new));
    }
}
