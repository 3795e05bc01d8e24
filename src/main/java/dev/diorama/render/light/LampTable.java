package dev.diorama.render.light;

import dev.diorama.geometry.math.Aabb;
import dev.diorama.geometry.math.Boxes;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.scene.component.Light;
import dev.diorama.view.list.Lighting;
import dev.diorama.view.list.ViewLight;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.joml.Vector4d;

/** The texels of the texture that lamps.glsl reads, which describes their layout. The page's counterpart is lamp-table.js. */
public final class LampTable {
    public static final int COLUMNS = 1024;
    public static final int LIGHTS_IN_A_GROUP = 128;

    private static final int FIRST_MAP_ROW = 4;
    private static final int FIRST_BITS_ROW = 9;
    private static final int ROWS_OF_A_GROUP = 5;

    /** A spot whose two angles are equal still fades over this much of a cosine. */
    private static final double SHARPEST_CONE = 1e-4;

    /** The corner of the box around the lamps' ranges, which their positions are relative to. */
    public final Vec3 origin;

    public final Vec3 slicesPerMetre;

    /** Four numbers for each texel, row by row; none if the picture has no need of them. */
    public final int[] texels;

    /** The lights beside the main one. */
    private final List<ViewLight> lamps = new ArrayList<>();

    /** {@code sets} are those of the lights that reach items. They are numbered from 1, since 0 stands for all. */
    public LampTable(Lighting lighting, ShadowAtlas atlas, List<BitSet> sets) {
        List<ViewLight> lights = lighting.lights();
        int main = lighting.main();
        IntStream.range(0, lights.size())
                .filter(light -> light != main)
                .mapToObj(lights::get)
                .forEach(lamps::add);
        Aabb bounds = bounds(lamps);
        Vector3d size = bounds.max().toJoml().sub(bounds.min().toJoml());
        origin = bounds.min();
        slicesPerMetre = Vec3.of(new Vector3d(COLUMNS).div(size.max(new Vector3d(1e-6))));
        int groups = (lights.size() + LIGHTS_IN_A_GROUP - 1) / LIGHTS_IN_A_GROUP;
        texels = new int
                [lamps.isEmpty() && sets.isEmpty() ? 0 : 4 * COLUMNS * (FIRST_BITS_ROW + groups * ROWS_OF_A_GROUP)];
        for (int light = 0; texels.length > 0 && light < lights.size(); light++) {
            putLight(light, lights.get(light));
            if (light != main) {
                markSlices(light, lights.get(light));
            }
            mark(light, 3, 0, 0);
        }
        for (int set = 1; set <= sets.size(); set++) {
            for (int light : sets.get(set - 1).stream().toArray()) {
                mark(light, 3, set, set);
            }
        }
        putMaps(atlas.ofLamps(), lights);
    }

    public int rows() {
        return texels.length / (4 * COLUMNS);
    }

    public boolean hasLamps() {
        return !lamps.isEmpty();
    }

    /** No point is within the range of more lamps than this. */
    public int mostAtOnePoint() {
        return lamps.stream()
                .mapToInt(lamp -> (int) lamps.stream()
                        .filter(other -> lamp.reach() <= other.reach() && overlap(lamp, other))
                        .count())
                .max()
                .orElse(0);
    }

    private static boolean overlap(ViewLight a, ViewLight b) {
        return Vector3d.length(
                        a.position().x() - b.position().x(),
                        a.position().y() - b.position().y(),
                        a.position().z() - b.position().z())
                <= a.reach() + b.reach();
    }

    private static Aabb bounds(List<ViewLight> lamps) {
        double[] box = Boxes.newEmpty();
        for (ViewLight lamp : lamps) {
            if (lamp.light().type() != Light.Type.DIRECTIONAL) {
                double reach = Double.isInfinite(lamp.reach()) ? 0 : lamp.reach();
                Vec3 at = lamp.position();
                Boxes.includePoint(box, 0, at.x() - reach, at.y() - reach, at.z() - reach);
                Boxes.includePoint(box, 0, at.x() + reach, at.y() + reach, at.z() + reach);
            }
        }
        return Objects.requireNonNullElse(Boxes.toAabb(box, 0), new Aabb(Vec3.ZERO, Vec3.ZERO));
    }

    private void putLight(int column, ViewLight placed) {
        Light light = placed.light();
        put(
                column,
                0,
                light.type() == Light.Type.DIRECTIONAL
                        ? new Vector4d(placed.direction().toJoml().negate(), 0)
                        : new Vector4d(placed.position().toJoml().sub(origin.toJoml()), 1));
        double outer = Math.cos(Math.toRadians(light.outerConeDeg()));
        double fade = Math.max(Math.cos(Math.toRadians(light.innerConeDeg())) - outer, SHARPEST_CONE);
        put(
                column,
                1,
                light.type() == Light.Type.SPOT
                        ? new Vector4d(placed.direction().toJoml(), -outer).div(fade)
                        : new Vector4d(0, 0, 0, 1));
        put(column, 2, new Vector4d(color(light), 1 / placed.reach()));
    }

    public static Vector3d color(Light light) {
        return new Vector3d(
                        light.color().red(),
                        light.color().green(),
                        light.color().blue())
                .mul(light.intensity());
    }

    private void putMaps(List<ShadowAtlas.Cell> cells, List<ViewLight> lights) {
        int first = 0;
        for (int map = 0; map < cells.size(); map++) {
            ShadowAtlas.Cell cell = cells.get(map);
            first = cells.get(first).light() == cell.light() ? first : map;
            put(cell.light(), 3, new Vector4d(first, map - first + 1, 0, 0));
            Matrix4d toTexture = cell.toTexture(lights.get(cell.light()).position());
            for (int k = 0; k < 4; k++) {
                put(map, FIRST_MAP_ROW + k, toTexture.getColumn(k, new Vector4d()));
            }
            put(map, FIRST_MAP_ROW + 4, new Vector4d(cell.layer(), cell.texel(), 0, 0));
        }
    }

    private void markSlices(int light, ViewLight lamp) {
        Vector3d middle = lamp.position().toJoml().sub(origin.toJoml());
        for (int axis = 0; axis < 3; axis++) {
            double scale = slicesPerMetre.toJoml().get(axis);
            mark(light, axis, (int) Math.max(0, (middle.get(axis) - lamp.reach()) * scale), (int)
                    Math.min(COLUMNS - 1, (middle.get(axis) + lamp.reach()) * scale));
        }
    }

    /** Sets a light's bit in a range of columns, which may run on into the next row. */
    private void mark(int light, int row, int from, int to) {
        int start = (FIRST_BITS_ROW + light / LIGHTS_IN_A_GROUP * ROWS_OF_A_GROUP + row) * COLUMNS;
        for (int column = from; column <= to; column++) {
            texels[4 * (start + column) + light / Integer.SIZE % 4] |= 1 << (light % Integer.SIZE);
        }
    }

    private void put(int column, int row, Vector4d numbers) {
        for (int k = 0; k < 4; k++) {
            texels[4 * (row * COLUMNS + column) + k] = Float.floatToRawIntBits((float) numbers.get(k));
        }
    }
}
