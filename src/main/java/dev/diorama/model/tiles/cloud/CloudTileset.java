package dev.diorama.model.tiles.cloud;

import dev.diorama.geometry.math.Aabb;
import dev.diorama.geometry.math.UpAxis;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.geometry.mesh.Mesh;
import dev.diorama.geometry.mesh.Primitive;
import dev.diorama.geometry.mesh.VertexExtras;
import dev.diorama.guard.paging.Page;
import dev.diorama.material.ColorBy;
import dev.diorama.material.Material;
import dev.diorama.model.tiles.pack.Pack;
import dev.diorama.model.tiles.pack.TileIndex;
import dev.diorama.scene.tiles.Coloring;
import dev.diorama.scene.tiles.Piece;
import dev.diorama.scene.tiles.StandIn;
import dev.diorama.scene.tiles.Tileset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** The tiles of a cloud that {@link OctreeBuilder} has cut. */
public final class CloudTileset extends Tileset {

    /** A query gets a tile in runs, and builds a tree only over those that it reaches. */
    private static final int POINTS_A_RUN = 512;

    private static final int[] RUN_INDICES = IntStream.range(0, POINTS_A_RUN).toArray();
    private static final Matrix4dc IDENTITY = new Matrix4d();

    private final transient Pack pack;
    private final List<byte[]> tiles;
    private final CloudTraits traits;

    public CloudTileset(String name, @Nullable UpAxis up, TileIndex index, Pack pack) {
        super(name, index.tree(), up);
        this.pack = pack;
        this.tiles = index.contents();
        this.traits = CloudTraits.from(index.common());
    }

    @Override
    public boolean hasOnlyPoints() {
        return true;
    }

    @Override
    public Coloring coloring(@Nullable ColorBy wanted, UpAxis ownUp) {
        return new Coloring(traits.choose(wanted), ownUp);
    }

    /** The index has all that this needs, so it is at hand at once. */
    @Override
    public Page<List<Piece>> listed(int tile, Coloring coloring) {
        Page<List<Piece>> page = page("listed " + tile + coloring, StandIn.BYTES, () -> standIn(tile, coloring));
        if (page.ifLoaded() == null) {
            page.offer(standIn(tile, coloring));
        }
        return page;
    }

    @Override
    public Page<List<Piece>> drawn(int tile, Coloring coloring) {
        return page("drawn " + tile + coloring, StandIn.BYTES + tree.bytes(tile), () -> loadDrawn(tile, coloring));
    }

    @Override
    public Page<List<Piece>> searched(int tile) {
        long points = tree.points(tile);
        long bytes = 3 * Double.BYTES * points + StandIn.BYTES * (1 + points / POINTS_A_RUN);
        return page("searched " + tile, bytes, () -> loadRuns(tile));
    }

    private List<Piece> standIn(int tile, Coloring coloring) {
        CloudTile stored = CloudTile.from(tiles.get(tile));
        Vec3 center = stored.bounds().center();
        Vector3d min = stored.bounds().min().toJoml().sub(center.toJoml());
        Vector3d max = stored.bounds().max().toJoml().sub(center.toJoml());
        Aabb centered = new Aabb(
                new Vec3((float) min.x, (float) min.y, (float) min.z),
                new Vec3((float) max.x, (float) max.y, (float) max.z));
        return piece(tile, stored, StandIn.of(nameOf(tile, 0, coloring).toString(), Primitive.POINTS, centered));
    }

    /** Its positions are floats, relative to its centre, as a GPU takes them. */
    private List<Piece> loadDrawn(int tile, Coloring coloring) {
        CloudTile stored = CloudTile.from(tiles.get(tile));
        StoredPoints points = new StoredPoints(pack.read(stored.points()), traits.grid());
        double[] positions = points.positions(0, points.count);
        float[] colors = colors(points, positions, coloring);
        Vector3d center = stored.bounds().center().toJoml();
        Arrays.setAll(positions, i -> (float) (positions[i] - center.get(i % 3)));
        int[] indices = IntStream.range(0, points.count).toArray();
        String meshName = nameOf(tile, 0, coloring).toString();
        return piece(
                tile,
                stored,
                new Mesh(Primitive.POINTS, positions, indices, null, colors, null, VertexExtras.NONE, meshName, null));
    }

    private List<Piece> piece(int tile, CloudTile stored, Mesh mesh) {
        Matrix4d matrix = new Matrix4d().translation(stored.bounds().center().toJoml());
        return List.of(new Piece(mesh, material(stored), matrix, 0, 0, (int) tree.points(tile)));
    }

    private static Material material(CloudTile stored) {
        return Splats.material(Material.WHITE, stored.splatSize());
    }

    private float[] colors(StoredPoints points, double[] positions, Coloring coloring) {
        boolean isZUp = coloring.up() == UpAxis.Z;
        CloudTraits.Range heights = isZUp ? traits.z() : traits.y();
        return Palettes.colors(points.count, point -> switch (coloring.by()) {
            case RGB -> (int) points.value(StoredPoints.COLOR, point);
            case INTENSITY -> Palettes.ofIntensity((int) points.value(StoredPoints.INTENSITY, point));
            case HEIGHT -> Palettes.ofHeight(heights.level(positions[3 * point + (isZUp ? 2 : 1)]));
            case CLASSIFICATION -> Palettes.ofClass((int) points.value(StoredPoints.CLASS, point));
        });
    }

    private List<Piece> loadRuns(int tile) {
        CloudTile stored = CloudTile.from(tiles.get(tile));
        StoredPoints points = new StoredPoints(pack.read(stored.points()), traits.grid());
        Material material = material(stored);
        List<Piece> runs = new ArrayList<>();
        for (int from = 0; from < points.count; from += POINTS_A_RUN) {
            int count = Math.min(POINTS_A_RUN, points.count - from);
            Mesh mesh = new Mesh(
                    Primitive.POINTS,
                    points.positions(from, from + count),
                    count == POINTS_A_RUN ? RUN_INDICES : Arrays.copyOf(RUN_INDICES, count),
                    null,
                    null,
                    null,
                    VertexExtras.NONE,
                    name + " " + tile + " " + from,
                    null);
            runs.add(new Piece(mesh, material, IDENTITY, 0, from, count));
        }
        return runs;
    }
}
