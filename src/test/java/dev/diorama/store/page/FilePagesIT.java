package dev.diorama.store.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.bench.Terrain;
import dev.diorama.geometry.array.NumberArrays;
import dev.diorama.geometry.mesh.Mesh;
import dev.diorama.geometry.mesh.MeshMode;
import dev.diorama.geometry.mesh.MeshSource;
import dev.diorama.guard.Limits;
import dev.diorama.material.image.Image;
import dev.diorama.model.Edition;
import dev.diorama.model.Model;
import dev.diorama.model.Models;
import dev.diorama.model.TestFbx;
import dev.diorama.model.TestFiles;
import dev.diorama.model.TestGlb;
import dev.diorama.model.TestModels;
import dev.diorama.model.TestRobots;
import dev.diorama.service.asset.Assets;
import dev.diorama.web.TestServer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** A model that is read from its outline is the one that its file gives. */
class FilePagesIT {
    private final TestServer server = TestServer.shared();

    @Test
    void everyFormatComesBackFromItsOutline() {
        Map<String, byte[]> files = new HashMap<>(TestFiles.all());
        files.put("skinned", TestModels.skinned().bytes());
        files.put("layered", TestModels.layered().bytes());
        files.put("robot", TestRobots.zipped(TestRobots.ARM).bytes());
        files.put("door", TestFbx.doorWithPivots());
        FilePages pages = server.bean("filePages", FilePages.class);
        // Only content with something large gets an outline.
        Mesh large = MeshSource.builder()
                .mode(MeshMode.POINTS)
                .positions(new Random(1).doubles(3000).toArray())
                .build()
                .mesh();
        files.forEach((name, file) -> {
            String hash = server.bean("assets", Assets.class).keep(file);
            Model read = Models.read(file, Limits.DEFAULT);
            Mesh copy = rehashed(large);
            pages.store(hash, "test", List.of(read, copy), unused -> new byte[0]);
            Eviction.ofAll(server);

            List<?> stored =
                    (List<?>) pages.read(hash, "test", unused -> new byte[0]).orElseThrow();

            assertThat(((Mesh) stored.get(1)).isLoaded()).isFalse();
            assertThat(stored)
                    .as(name)
                    .usingRecursiveComparison()
                    .withEqualsForType((a, b) -> a.equals(b) && rehashed(a).equals(rehashed(b)), Mesh.class)
                    .withEqualsForType(
                            (a, b) -> a.outline().equals(b.outline()) && Arrays.equals(a.file(), b.file()), Image.class)
                    .isEqualTo(List.of(read, large));
        });
    }

    /** As for a file that another build took in. */
    @Test
    void aReadingThatHasNoOutlineIsPagedAtItsFirstUse() {
        TestGlb glb = TestGlb.triangle();
        int points = glb.floats("VEC3", new Terrain(1, 30).positions(0));
        byte[] file = glb.set("/meshes/0/primitives/0", "{mode: 0, attributes: {POSITION: " + points + "}}")
                .bytes();
        Assets assets = server.bean("assets", Assets.class);
        String hash = assets.keep(file);

        Mesh mesh = assets.model(hash, Edition.FIRST)
                .nodes()
                .get(0)
                .parts()
                .get(0)
                .geometry()
                .mesh();
        Eviction.ofAll(server);

        assertThat(mesh.isLoaded()).isFalse();
        assertThat(rehashed(mesh)).isEqualTo(mesh);
        assertThat(server.bean("filePages", FilePages.class).read(hash, "FIRST", unused -> file))
                .isPresent();
    }

    /** Named by what its arrays hold. */
    private static Mesh rehashed(Mesh mesh) {
        int[] indices = new int[mesh.indices().remaining()];
        mesh.indices().get(indices);
        return new Mesh(
                mesh.primitive(),
                NumberArrays.array(mesh.positions()),
                indices,
                NumberArrays.arrayOrNull(mesh.normals()),
                NumberArrays.arrayOrNull(mesh.colors()),
                NumberArrays.arrayOrNull(mesh.uvs()),
                mesh.extras());
    }
}
