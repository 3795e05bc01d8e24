package dev.diorama.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.guard.Limits;
import dev.diorama.model.Model;
import dev.diorama.model.TestFiles;
import dev.diorama.model.TestRobots;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ModelFileTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "paint.png, root/a/paint.png, 0",
        "..\\maps\\paint.png, root/maps/paint.png, 0",
        "D:/work/paint.png, root/a/Textures/Paint.PNG, 0",
        "paint.png, root/other/paint.png, 1",
        "../../paint.png, paint.png, 1"
    })
    void sideFilesAreFoundWithinTheRootOnly(String reference, String image, int warnings) throws IOException {
        write(image, TestFiles.PAINT);
        assertThat(read(reference).warnings()).hasSize(warnings);
    }

    @Test
    void aLinkDoesNotLeadOutOfTheRoot() throws IOException {
        Files.createSymbolicLink(
                Files.createDirectories(folder.resolve("root/a")).resolve("paint.png"),
                write("secret.png", TestFiles.PAINT));
        assertThat(read("paint.png").warnings()).singleElement().asString().contains("'paint.png'");
    }

    /** Permissions do not stop root, but a path of more than 4,096 bytes does. */
    @Test
    void aSubfolderThatCannotBeReadDoesNotEndTheSearch() throws IOException {
        String deep =
                "root" + ("/" + "d".repeat(49)).repeat((3900 - folder.toString().length()) / 50);
        write(deep + "/maps/paint.png", TestFiles.PAINT);
        Path near = Files.createDirectories(folder.resolve("near/" + "x".repeat(255)))
                .getParent();
        Path far = Files.move(near, folder.resolve(deep + "/far"));
        try {
            assertThat(read(deep, "paint.png").warnings()).isEmpty();
        } finally {
            Files.move(far, near);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "arm/urdf, arm/meshes, arm/urdf, , 2",
        "arm/models/one, arm/meshes, arm/models/one, arm/package.xml, 2",
        "arm/models/one, arm/meshes, arm/models/one, , 0",
        "src/cell/urdf, src/arm/meshes, src, , 2",
        "src/cell/urdf, src/arm/meshes, src/cell/urdf, , 0"
    })
    void aRobotFindsMeshesInItsPackageAndWithinTheRoot(
            String place, String meshes, String root, String manifest, int triangles) throws IOException {
        write(meshes + "/plate.stl", TestFiles.STL.getBytes(UTF_8));
        if (manifest != null) {
            write(manifest, "<package><name>arm</name></package>".getBytes(UTF_8));
        }
        String urdf = TestRobots.robot(
                TestRobots.link("a", TestRobots.visual(TestRobots.mesh("package://arm/meshes/plate.stl"), "")));

        Model model = new ModelFile(write(place + "/arm.urdf", urdf.getBytes(UTF_8)), folder.resolve(root))
                .read(Limits.DEFAULT);

        assertThat(model.triangles()).isEqualTo(triangles);
    }

    private Model read(String texture) throws IOException {
        return read("root/a", texture);
    }

    private Model read(String place, String texture) throws IOException {
        write(place + "/square.mtl", TestFiles.MTL.replace("paint.png", texture).getBytes(UTF_8));
        return new ModelFile(write(place + "/square.obj", TestFiles.OBJ.getBytes(UTF_8)), folder.resolve("root"))
                .read(Limits.DEFAULT);
    }

    private Path write(String path, byte[] content) throws IOException {
        Files.createDirectories(folder.resolve(path).getParent());
        return Files.write(folder.resolve(path), content);
    }
}
