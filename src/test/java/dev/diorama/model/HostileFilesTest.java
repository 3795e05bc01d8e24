package dev.diorama.model;

import static dev.diorama.model.Reading.assertInvalid;
import static dev.diorama.model.Reading.assertSquare;
import static dev.diorama.model.Reading.assertTooLarge;
import static dev.diorama.model.Reading.read;
import static dev.diorama.model.TestFiles.COLLADA;
import static dev.diorama.model.TestFiles.MTL;
import static dev.diorama.model.TestFiles.OBJ;
import static dev.diorama.model.TestFiles.PAINT;
import static dev.diorama.model.TestFiles.PLY;
import static dev.diorama.model.TestFiles.THREE_MF;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.guard.Limits;
import dev.diorama.material.TestImages;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Files that reach outside their upload, or grow without measure. */
class HostileFilesTest {
    private static final Limits SMALL = new Limits(1 << 20, 64, 1 << 20, 4 << 20, 5000, 50, 512);

    @Test
    void noFormatReadsTheDiskOrTheNetwork(@TempDir Path folder) throws IOException {
        Path image = Files.write(folder.resolve("paint.png"), PAINT);
        Path library = Files.writeString(folder.resolve("square.mtl"), MTL);
        Path buffer = Files.write(folder.resolve("a.bin"), TestFiles.buffer());
        try (ServerSocketChannel server = ServerSocketChannel.open()) {
            server.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))
                    .configureBlocking(false);
            List<Function<Path, String>> spellings = List.of(
                    Path::toString,
                    file -> file.toUri().toString(),
                    file -> "../".repeat(20) + file,
                    file -> "http://127.0.0.1:" + server.socket().getLocalPort() + file);
            for (Function<Path, String> spelling : spellings) {
                String paint = spelling.apply(image);
                for (Model model : List.of(
                        read(OBJ.replace("square.mtl", spelling.apply(library))),
                        read(new TestZip().with("a.obj", OBJ).with("square.mtl", MTL.replace("paint.png", paint))),
                        read(PLY.replace("element vertex", "comment TextureFile " + paint + "\nelement vertex")),
                        read(COLLADA.replace("paint.png", paint)))) {
                    assertThat(model.warnings()).singleElement().asString().contains("not part of the upload");
                }
                assertInvalid(() -> read(TestFiles.gltf(spelling.apply(buffer))), "not part of the upload");
                String entity = "?><!DOCTYPE x [<!ENTITY e SYSTEM '" + spelling.apply(library) + "'>]>";
                assertInvalid(() -> read(TestFiles.threeMf(THREE_MF.replace("?>", entity))), "document type");
                assertThat(read(COLLADA.replace("?>", entity).replace("paint.png", "&e;"))
                                .warnings())
                        .singleElement()
                        .asString()
                        .contains("'&e;'");
            }
            assertThat(server.accept()).isNull();
        }
    }

    @Test
    void aZipBombMeetsTheLimitAndOnlyIfItIsUsed() {
        byte[] zeros = new byte[8 << 20];
        assertTooLarge(
                () -> small(TestFiles.zippedObj().with("square.mtl", zeros).bytes()), "decoded-size");
        assertThat(small(TestFiles.zippedObj().with("unused.bin", zeros).bytes())
                        .triangles())
                .isEqualTo(2);
        assertInvalid(
                () -> small(new TestZip()
                        .with("a.3mf", TestFiles.zippedObj().bytes())
                        .bytes()),
                "A zip within a zip");
    }

    @Test
    void aZipThatLiesAboutASizeIsNotUnpackedPastIt() {
        byte[] zip = new TestZip().with("a.obj", OBJ + " ".repeat(8 << 20)).bytes();
        int size = new String(zip, ISO_8859_1).lastIndexOf("PK\1\2") + 24;
        ByteBuffer.wrap(zip).order(ByteOrder.LITTLE_ENDIAN).putInt(size, 1000);
        assertInvalid(() -> small(zip), "does not have the size");
        ByteBuffer.wrap(zip).order(ByteOrder.LITTLE_ENDIAN).putInt(size, -2);
        assertTooLarge(() -> read(zip), "decoded-size");
    }

    @Test
    void imagesMeetTheLimitsAloneAndTogether() {
        byte[] tga = TestImages.tga();
        tga[13] = -1;
        byte[] ktx2 = TestImages.ktx2();
        ktx2[22] = 1;
        byte[] webp = TestImages.lossyWebp();
        webp[27] = 0x3F;
        for (byte[] wide : List.of(tga, ktx2, webp, TestImages.png(513, new int[513]))) {
            assertTooLarge(
                    () -> small(TestFiles.zippedObj().with("paint.png", wide).bytes()), "image-side");
        }
        TestGlb glb = TestGlb.textured();
        for (String map : List.of(
                "normalTexture",
                "occlusionTexture",
                "emissiveTexture",
                "pbrMetallicRoughness/metallicRoughnessTexture")) {
            glb.set("/materials/0/" + map, "{index: " + glb.texture(TestImages.png(512, new int[512 * 512])) + "}");
        }
        assertTooLarge(() -> small(glb.remove("/materials/0/extensions").bytes()), "decoded-size");
    }

    @Test
    void compressedCountsMeetTheLimitBeforeAnyDecoding() {
        assertTooLarge(
                () -> read(TestFiles.meshopt()
                        .set("/bufferViews/0/extensions/KHR_meshopt_compression/count", "2000000000")
                        .bytes()),
                "decoded-size");
        assertTooLarge(
                () -> read(TestFiles.draco()
                        .set("/accessors/0/count", "2000000000")
                        .bytes()),
                "decoded-size");
    }

    @Test
    void instancesOfInstancesMeetTheLimitOnNodes() {
        String objects = IntStream.range(2, 40)
                .mapToObj(id -> "<object id='%d'><components>%s</components></object>"
                        .formatted(
                                id,
                                "<component objectid='%d'/>".formatted(id - 1).repeat(2)))
                .collect(Collectors.joining());
        assertTooLarge(
                () -> small(TestFiles.threeMf("<model><object id='1'/>" + objects + "<item objectid='39'/></model>")),
                "limits.nodes");
        assertTooLarge(() -> small(collada(13)), "limits.");
    }

    @Test
    void aDecoderThatGrowsWithoutEndIsStopped() {
        assertTooLarge(() -> small(collada(40)), "memory");
        assertSquare(read(COLLADA));
    }

    /** Each level has the one before it twice. */
    private static byte[] collada(int levels) {
        String nodes = IntStream.rangeClosed(1, levels)
                .mapToObj(id -> "<node id='n%d'>%s</node>"
                        .formatted(
                                id,
                                "<instance_node url='#n%d'/>".formatted(id - 1).repeat(2)))
                .collect(Collectors.joining());
        return COLLADA.replace(
                        "<library_visual_scenes>",
                        "<library_nodes><node id='n0'/>" + nodes + "</library_nodes><library_visual_scenes>")
                .replace("</node></visual_scene>", "<instance_node url='#n" + levels + "'/></node></visual_scene>")
                .getBytes(UTF_8);
    }

    private static Model small(byte[] file) {
        return Models.read(file, SMALL);
    }
}
