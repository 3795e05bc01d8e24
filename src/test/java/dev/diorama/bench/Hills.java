package dev.diorama.bench;

import dev.diorama.web.Client;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A million triangles for rays to meet: sixteen tiles of 62,658, each a mesh of its own, so that no tree is shared. */
public final class Hills {
    public static final String SCENE = "/scenes/hills";

    private static final int TILES = 4;
    private static final int CELLS = 177;
    static final int TRIANGLES = TILES * TILES * CELLS * CELLS * 2;

    private Hills() {}

    public static void build(Client server) {
        IntStream.range(0, TILES * TILES).forEach(tile -> addTile(server, tile));
    }

    static double height(double x, double z) {
        return 12 * Math.sin(x / 41) * Math.cos(z / 37) + Math.sin(x / 5 + z / 7);
    }

    private static void addTile(Client server, int tile) {
        int west = (tile % TILES - TILES / 2) * CELLS;
        int north = (tile / TILES - TILES / 2) * CELLS;
        List<Double> positions = new ArrayList<>();
        List<Integer> indices = new ArrayList<>();
        for (int z = 0, at = 0; z <= CELLS; z++) {
            for (int x = 0; x <= CELLS; x++, at++) {
                positions.addAll(List.of((double) x, height(west + x, north + z), (double) z));
                if (x < CELLS && z < CELLS) {
                    indices.addAll(List.of(at, at + CELLS + 1, at + 1, at + 1, at + CELLS + 1, at + CELLS + 2));
                }
            }
        }
        server.put(SCENE, "{}").ok();
        server.put(SCENE + "/meshes/" + tile, "{'positions':" + positions + ",'indices':" + indices + "}")
                .ok();
        server.post(SCENE + "/nodes", "{'mesh':{'id':'" + tile + "'},'position':" + List.of(west, 0, north) + "}")
                .ok();
    }
}
