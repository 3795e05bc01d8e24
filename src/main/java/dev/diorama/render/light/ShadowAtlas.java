package dev.diorama.render.light;

import dev.diorama.geometry.math.Vec3;
import dev.diorama.view.list.DrawList;
import dev.diorama.view.list.Shadow;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.joml.Vector3d;

/**
 * Where a picture's shadow maps lie in the layers of one texture: a cascade has a layer, and lamps' maps share the others.
 * The page's counterpart is shadow-atlas.js.
 */
public record ShadowAtlas(List<Cell> cascades, List<Cell> ofLamps) {
    /** With up to this many maps of lamps, each has a quarter of a layer, and otherwise a sixteenth. */
    private static final int FEW = 12;

    /**
     * One map's square of texels.
     *
     * @param light its index in the picture's lights
     * @param projection from the world to its clip space
     */
    public record Cell(int light, Matrix4dc projection, int layer, int x, int y, int side) {
        /** From positions relative to {@code origin} to texture coordinates and reversed depth, before the division by w. */
        public Matrix4d toTexture(Vec3 origin) {
            double half = 0.5 * side / Shadow.SIZE;
            return new Matrix4d()
                    .translation((double) x / Shadow.SIZE + half, (double) y / Shadow.SIZE + half, 0.5)
                    .scale(half, half, -0.5)
                    .mul(projection)
                    .translate(origin.toJoml());
        }

        /** Its side in metres; for a lamp, at a distance of one metre. */
        public double texel() {
            return 2 / Vector3d.length(projection.m00(), projection.m10(), projection.m20()) / side;
        }
    }

    public static ShadowAtlas of(DrawList list) {
        int main = list.lighting().main();
        List<Cell> cascades = new ArrayList<>();
        for (Matrix4dc projection : list.shadowMaps().getOrDefault(main, List.of())) {
            cascades.add(new Cell(main, projection, cascades.size(), 0, 0, Shadow.SIZE));
        }
        int across = list.shadowMaps().values().stream().mapToInt(List::size).sum() - cascades.size() <= FEW ? 2 : 4;
        int side = Shadow.SIZE / across;
        List<Cell> ofLamps = new ArrayList<>();
        list.shadowMaps().forEach((light, projections) -> {
            for (Matrix4dc projection : light == main ? List.<Matrix4dc>of() : projections) {
                int n = ofLamps.size();
                ofLamps.add(new Cell(
                        light,
                        projection,
                        cascades.size() + n / (across * across),
                        n % across * side,
                        n / across % across * side,
                        side));
            }
        });
        return new ShadowAtlas(cascades, ofLamps);
    }

    public List<Cell> all() {
        return Stream.concat(cascades.stream(), ofLamps.stream()).toList();
    }

    public int layers() {
        return all().stream().mapToInt(cell -> cell.layer() + 1).max().orElse(0);
    }
}
