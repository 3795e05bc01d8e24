package dev.diorama.bench;

import dev.diorama.web.Client;
import java.net.URI;
import java.net.http.HttpRequest;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.charset.StandardCharsets;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Rolling ground of {@code side} by {@code side} square tiles, each a mesh of its own with a vertex at every metre. */
public record Terrain(int side, int cells) {
    /** Positions, normals and two triangles. */
    private static final int HEAP_BYTES_PER_VERTEX = 24 + 12 + 24;

    private static final int TRIANGLES = 4;
    private static final int WITH_INDICES = 8;

    /** The smallest whose arrays take this much heap. */
    public static Terrain of(long heapBytes, int cells) {
        return new Terrain((int) Math.ceil(Math.sqrt((double) heapBytes / HEAP_BYTES_PER_VERTEX) / cells), cells);
    }

    public int tiles() {
        return side * side;
    }

    public long heapBytes() {
        return (long) HEAP_BYTES_PER_VERTEX * tiles() * cells * cells;
    }

    public int west(int tile) {
        return tile % side * cells;
    }

    public int north(int tile) {
        return tile / side * cells;
    }

    public static float height(int x, int z) {
        return (float) Hills.height(x, z);
    }

    /** Tile {@code n} is the mesh and the node {@code tn}. */
    public void build(Client server, String scene) {
        IntStream.range(0, tiles())
                .parallel()
                .forEach(tile -> server.sendUnchecked(HttpRequest.newBuilder(URI.create(
                                        server.url("/api/v1" + scene + "/meshes/t" + tile + "?durable=false")))
                                .PUT(HttpRequest.BodyPublishers.ofByteArray(mesh(tile)))
                                .build())
                        .ok());
        server.post(
                        scene + "/nodes",
                        IntStream.range(0, tiles())
                                .mapToObj(tile -> "{'id':'t%1$d','mesh':{'id':'t%1$d'},'position':[%2$d,0,%3$d]}"
                                        .formatted(tile, west(tile), north(tile)))
                                .collect(Collectors.joining(",", "[", "]")))
                .ok();
    }

    public float[] positions(int tile) {
        FloatBuffer positions = FloatBuffer.allocate(3 * (cells + 1) * (cells + 1));
        for (int z = 0; z <= cells; z++) {
            for (int x = 0; x <= cells; x++) {
                positions.put(x).put(height(west(tile) + x, north(tile) + z)).put(z);
            }
        }
        return positions.array();
    }

    public int[] indices() {
        IntBuffer indices = IntBuffer.allocate(6 * cells * cells);
        for (int cell = 0; cell < cells * cells; cell++) {
            int at = cell + cell / cells;
            indices.put(new int[] {at, at + cells + 1, at + 1, at + 1, at + cells + 1, at + cells + 2});
        }
        return indices.array();
    }

    public byte[] mesh(int tile) {
        float[] positions = positions(tile);
        int[] indices = indices();
        ByteBuffer mesh = ByteBuffer.allocate(24 + 4 * (positions.length + indices.length))
                .order(ByteOrder.LITTLE_ENDIAN);
        mesh.put("DIOM".getBytes(StandardCharsets.US_ASCII)).putInt(TRIANGLES).putInt(WITH_INDICES);
        mesh.putInt(positions.length / 3).putInt(indices.length).putInt(-1);
        mesh.asFloatBuffer().put(positions);
        mesh.position(24 + 4 * positions.length).asIntBuffer().put(indices);
        return mesh.array();
    }

    /** The body of a ray that falls on a vertex near the middle of a tile. */
    public String rayOnto(int tile) {
        return "{'origin':[%d,100,%d],'direction':[0,-1,0]}".formatted(west(tile) + cells / 2, north(tile) + cells / 2);
    }

    /** Where that ray meets the ground. */
    public double distanceOnto(int tile) {
        return 100.0 - height(west(tile) + cells / 2, north(tile) + cells / 2);
    }
}
