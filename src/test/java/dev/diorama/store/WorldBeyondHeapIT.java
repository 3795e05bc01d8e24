package dev.diorama.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.diorama.LongRun;
import dev.diorama.bench.Terrain;
import dev.diorama.web.Client;
import dev.diorama.web.JarProcess;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** A scene of distinct meshes, four times the heap of the real jar in all. */
class WorldBeyondHeapIT {
    private static final int HEAP_MIB = 96;
    private static final String SCENE = "/scenes/land";
    private static final List<String> SETTINGS = List.of("--diorama.render.cache-size=16MB", "--diorama.idle-time=1s");

    private final Terrain terrain = Terrain.of((4L * HEAP_MIB) << 20, 120);

    @Test
    @LongRun
    void isBuiltOpenedWalkedThroughChangedAndExported() throws IOException {
        try (JarProcess jar = Jars.start(TestStore.usual().create(), HEAP_MIB + "m", SETTINGS)) {
            Client server = jar.client();
            terrain.build(server, SCENE);
            long built = server.get(SCENE).revision();
            Eventually.holds(() -> Metrics.of(server).value("diorama_scenes_open") == 0);

            assertThat(server.get(SCENE).numbers("/bounds/max")[0]).isEqualTo(terrain.side() * terrain.cells());
            assertThat(server.get(SCENE + "/draw-list").each("node")).hasSize(terrain.tiles());
            assertThat(Metrics.of(server).value("diorama_page_loads_total")).isZero();

            walk(server);
            assertThat(Metrics.of(server).value("diorama_page_loads_total")).isGreaterThan(0.9 * terrain.tiles());

            castBackAndForth(server);

            // Together these versions are larger than the budget.
            int changed = terrain.tiles() / 8;
            for (int tile = 0; tile < changed; tile++) {
                server.patch(
                                SCENE + "/meshes/t" + tile + "?durable=false",
                                "{'replace':{'start':0,'positions':[0,50,0]}}")
                        .ok();
            }
            assertThat(server.get(SCENE + "/meshes/t0").numbers("/positions")[1])
                    .isEqualTo(50);
            assertThat(server.get(SCENE + "/meshes/t0?revision=" + built).numbers("/positions")[1])
                    .isEqualTo(Terrain.height(0, 0));

            ByteBuffer glb = ByteBuffer.wrap(
                            Abuse.get(server, SCENE + "/export.glb").ok().bytes())
                    .order(ByteOrder.LITTLE_ENDIAN);
            assertThat(glb.getInt(8)).isEqualTo(glb.limit()).isGreaterThan((2 * HEAP_MIB) << 20);
            assertThat(jar.output()).doesNotContain("WARN", "ERROR", "OutOfMemoryError");
        }
    }

    /** The meshes that the rays reach do not fit together, and yet each is loaded only once. */
    private void castBackAndForth(Client server) {
        int tiles = terrain.tiles() / 16;
        double loads = Metrics.of(server).value("diorama_page_loads_total");
        String rays = Abuse.list(0, 10 * tiles, ray -> terrain.rayOnto(ray % tiles));
        JsonNode results =
                server.post(SCENE + "/raycast", "{'rays':" + rays + "}").json().get("results");
        for (int ray = 0; ray < 10 * tiles; ray++) {
            assertThat(results.get(ray).at("/hits/0/distance").asDouble())
                    .isCloseTo(terrain.distanceOnto(ray % tiles), within(1e-9));
        }
        assertThat(Metrics.of(server).value("diorama_page_loads_total") - loads).isLessThanOrEqualTo(tiles);
    }

    /** Looks down on each block of four by four tiles, and casts a ray at one of them. */
    private void walk(Client server) {
        int block = 4 * terrain.cells();
        for (int tile = 0; tile < terrain.tiles(); tile++) {
            if (terrain.west(tile) % block == 0 && terrain.north(tile) % block == 0) {
                int x = terrain.west(tile) + block / 2;
                int z = terrain.north(tile) + block / 2;
                BufferedImage ids = server.get(SCENE
                                + "/ids.png?width=16&height=16&far=1000&eye=%d,340,%d&target=%1$d,0,%d"
                                        .formatted(x, z + 1, z))
                        .image();
                assertThat(ids.getRGB(2, 2) & 0xFFFFFF).isPositive();
                assertThat(server.post(SCENE + "/raycast", terrain.rayOnto(tile))
                                .json()
                                .at("/hits/0/distance")
                                .asDouble())
                        .isCloseTo(terrain.distanceOnto(tile), within(1e-9));
            }
        }
    }
}
