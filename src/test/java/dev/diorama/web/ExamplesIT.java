package dev.diorama.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.Page;
import dev.diorama.model.TestFiles;
import dev.diorama.model.TestGlb;
import dev.diorama.page.Chromium;
import dev.diorama.store.TestStore;
import java.awt.Color;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The programs in {@code examples}. */
class ExamplesIT {
    private static final Path EXAMPLES = Path.of("examples").toAbsolutePath();
    private static final Path PYTHON = Path.of("scripts/python").toAbsolutePath();

    @TempDir
    Path folder;

    @Test
    void theWarehouseKeepsClearOfItsRacksHeedsItsSliderAndAClickAndOutlivesARestart() throws IOException {
        TestStore store = TestStore.usual().create();
        TestServer api = store.start();
        try (Program warehouse = example(api, "warehouse.py")) {
            warehouse.await("Watch at");
            awaitAnArrival(api);
            assertThat(api.get("/scenes/warehouse/nodes?tag=robot").each("id")).hasSize(500);
            api.post(
                            "/scenes/warehouse/nodes",
                            "{'id':'above','parent':'robot-7','position':[0,0,0.8],'camera':{'orthoHeight':0.3,'near':0.1,'far':2}}")
                    .ok();
            try (Page page = Chromium.browser().newPage(new Browser.NewPageOptions().setViewportSize(200, 200))) {
                page.navigate(api.url("/view/warehouse?ui=0&camera=above"));
                page.waitForSelector("canvas[data-revision]");
                page.mouse().click(100, 100);
                // Another robot may be passing through that one.
                warehouse.await("robot-\\d+ is on its way to");
            }
            assertThat(api.get("/scenes/warehouse/nodes/way").json().at("/role").asString())
                    .isEqualTo("helper");
            api.patch("/scenes/warehouse/controls/speed", "{'value':0}").ok();
            Client first = api;
            eventually(() -> standsStill(first));
            assertThat(api.post("/scenes/warehouse/collisions", "{'a':'fleet','exclude':['floor','stock']}")
                            .json()
                            .required("pairs"))
                    .isEmpty();
            List<String> carried = carriedTotes(api);
            assertThat(carried).isNotEmpty();

            api.close();
            warehouse.await("Waiting for Diorama");
            api = store.start("--server.port=" + api.port());

            assertThat(carriedTotes(api)).isEqualTo(carried);
            awaitAnArrival(api);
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
    void theArmAvoidsCollisionsMeasuresDepthAndFollowsItsSliders() throws IOException {
        Client api = TestServer.shared();
        try (Program arm = example(api, "arm.py", "captures")) {
            String error = arm.await("Pose 1 sees blue block, red block, table, at most ([\\d.]+) mm")
                    .group(1);
            assertThat(Double.valueOf(error)).isLessThan(1);
            arm.await("Pose 3 collides: .*arm:hand with pillar");
            arm.await("Pose 4 collides: .*arm:hand with table");
            arm.await("Move the arm at");

            assertThat(control(api, "arm", "touching").asString()).isEqualTo("Nothing");
            api.patch("/scenes/arm/controls/shoulder", "{'value':80}").ok();
            eventually(() -> control(api, "arm", "touching").asString().contains("with table"));
        }
        assertThat(folder.resolve("captures").toFile().list())
                .hasSize(7)
                .contains("arm.urdf", "pose-1.png", "pose-2.npz", "pose-5.png");
    }

    @Test
    void theBinsAnnotationsAgreeWithTheirMasksAndPictures() throws IOException {
        try (Program bin = example(TestServer.shared(), "bin_picking.py", "set", "--images=2", "--parts=5")) {
            bin.finish();
        }

        JsonNode coco = JsonMapper.shared()
                .readTree(folder.resolve("set/annotations.json").toFile());
        assertThat(coco.required("images")).hasSize(2);
        assertThat(coco.required("annotations")
                        .valueStream()
                        .map(label -> label.required("id").intValue()))
                .hasSizeBetween(8, 10)
                .doesNotHaveDuplicates();
        for (JsonNode label : coco.required("annotations")) {
            String name = coco.at("/images/" + (label.required("image_id").intValue() - 1) + "/file_name")
                    .asString();
            BufferedImage image =
                    ImageIO.read(folder.resolve("set/images/" + name).toFile());
            List<Point> mask = decode(label.at("/segmentation/counts"), image.getHeight());
            Rectangle box = mask.stream()
                    .map(p -> new Rectangle(p.x, p.y, 1, 1))
                    .reduce(Rectangle::union)
                    .orElseThrow();

            assertThat(mask).hasSize(label.required("area").intValue());
            assertThat(Answer.numbers(label.required("bbox"))).containsExactly(box.x, box.y, box.width, box.height);
            // The bin is blue, and no part is.
            assertThat(mask.stream()
                            .map(p -> new Color(image.getRGB(p.x, p.y)))
                            .filter(c -> c.getBlue() > 2 * c.getRed())
                            .count())
                    .isLessThan(mask.size() / 10);
        }
    }

    /** COCO's runs go down the columns, and every second one is of the object. */
    private static List<Point> decode(JsonNode runs, int height) {
        List<Point> pixels = new ArrayList<>();
        int at = 0;
        for (int run = 0; run < runs.size(); run++) {
            int end = at + runs.get(run).intValue();
            for (; run % 2 == 1 && at < end; at++) {
                pixels.add(new Point(at / height, at % height));
            }
            at = end;
        }
        return pixels;
    }

    private static void awaitAnArrival(Client api) {
        int before = control(api, "warehouse", "arrivals").intValue();
        api.patch("/scenes/warehouse/controls/speed", "{'value':8}").ok();
        eventually(() -> control(api, "warehouse", "arrivals").intValue() > before);
    }

    /** Whether a robot stays in its place over several of the program's writes. */
    private static boolean standsStill(Client api) {
        double[] before = api.get("/scenes/warehouse/nodes/robot-7").numbers("/position");
        long revision = api.get("/scenes/warehouse").revision();
        eventually(() -> api.get("/scenes/warehouse").revision() > revision + 10);
        return Arrays.equals(before, api.get("/scenes/warehouse/nodes/robot-7").numbers("/position"));
    }

    private static void eventually(Callable<Boolean> condition) {
        Awaitility.await().atMost(Duration.ofMinutes(2)).until(condition);
    }

    private static JsonNode control(Client api, String scene, String id) {
        return api.get("/scenes/" + scene + "/controls/" + id).json().required("value");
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
                Stream.concat(
                                Stream.of(
                                        PYTHON.toString(),
                                        EXAMPLES.resolve(name).toString()),
                                Stream.of(arguments))
                        .toArray(String[]::new));
    }
}
