package dev.diorama.render.sensor;

import static java.util.Objects.requireNonNull;
import static org.lwjgl.opengl.GL33C.*;

import dev.diorama.geometry.math.Aabb;
import dev.diorama.geometry.math.Boxes;
import dev.diorama.guard.Memory;
import dev.diorama.render.gpu.Batches;
import dev.diorama.render.gpu.Tile;
import dev.diorama.render.lens.Sampling;
import dev.diorama.render.sensor.SensorTarget.Output;
import dev.diorama.view.camera.ViewCamera;
import dev.diorama.view.list.DrawItems;
import dev.diorama.view.list.DrawList;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.joml.Vector2d;
import org.joml.Vector4d;
import org.jspecify.annotations.Nullable;

/**
 * Finds the pixels that each object would cover if it were alone. Objects whose rectangles do not meet are drawn in one
 * round, and only each one's rectangle is read back, so the cost is that of the rectangles and not of a picture each.
 */
public final class Outlines {
    /** The side of the squares in which rectangles are told apart. */
    private static final int CELL = 8;

    private static final int BYTES_PER_ITEM = 160;

    private final ViewCamera camera;
    private final int[] objectOfInstance;
    private final List<Figure> figures = new ArrayList<>();

    /** An object's draw calls, and a rectangle around them in drawn pixels from the bottom left. */
    private static final class Figure {
        final int object;
        final List<Batches.Batch> calls = new ArrayList<>();
        final Vector2d low = new Vector2d(Double.POSITIVE_INFINITY);
        final Vector2d high = new Vector2d(Double.NEGATIVE_INFINITY);

        Figure(int object) {
            this.object = object;
        }

        @Nullable
        Tile within(Tile tile) {
            int x = (int) Math.max(tile.x(), Math.floor(low.x));
            int y = (int) Math.max(tile.y(), Math.floor(low.y));
            int right = (int) Math.min(tile.x() + tile.width(), Math.ceil(high.x));
            int top = (int) Math.min(tile.y() + tile.height(), Math.ceil(high.y));
            return x < right && y < top ? new Tile(x, y, right - x, top - y) : null;
        }
    }

    /** {@code objects} are sorted, and {@code objectOf} gives the one that a node belongs to, if any. */
    public Outlines(DrawList list, Batches batches, List<String> objects, Function<String, @Nullable String> objectOf) {
        DrawItems items = list.items();
        Memory.reserve((long) items.size() * BYTES_PER_ITEM, "Outlining the objects");
        camera = list.camera();
        objectOfInstance = new int[1 + items.size()];
        Arrays.fill(objectOfInstance, -1);
        IntStream.range(0, objects.size()).mapToObj(Figure::new).forEach(figures::add);
        Matrix4d toClip = camera.projection().mul(camera.view(camera.eye()));
        for (Batches.Batch batch : batches.calls()) {
            for (int i = 0, from = 0; i < batch.items().size(); i++) {
                int item = batch.items().getInt(i);
                String id = objectOf.apply(items.node(item));
                int object = id == null ? -1 : Collections.binarySearch(objects, id);
                if (object < 0) {
                    continue;
                }
                Figure figure = figures.get(object);
                // Neighbours in a batch stay one call.
                if (i > 0 && objectOfInstance[batch.first() + i] == object) {
                    figure.calls.remove(figure.calls.size() - 1);
                } else {
                    from = i;
                }
                figure.calls.add(batch.part(from, i + 1));
                objectOfInstance[batch.first() + i + 1] = object;
                cover(figure, items, item, toClip);
            }
        }
    }

    private void cover(Figure figure, DrawItems items, int item, Matrix4dc toClip) {
        double[] box = new double[Boxes.STRIDE];
        items.box(item, box);
        double margin = 1 + items.part(item).stroke() * camera.pixelRatio();
        Vector2d half = new Vector2d(camera.drawnWidth(), camera.drawnHeight()).div(2);
        Aabb corners = requireNonNull(Boxes.toAabb(box, 0));
        for (int corner = 0; corner < 8; corner++) {
            Vector4d clip = toClip.transform(
                    new Vector4d(corners.corner(corner).sub(camera.eye().toJoml()), 1));
            // What reaches behind the eye may be anywhere in the picture.
            double reach = clip.w > 0 ? margin : Double.POSITIVE_INFINITY;
            Vector2d at = clip.w > 0 ? new Vector2d(clip.x / clip.w + 1, clip.y / clip.w + 1).mul(half) : half;
            figure.low.min(new Vector2d(at).sub(reach, reach));
            figure.high.max(new Vector2d(at).add(reach, reach));
        }
    }

    public Areas draw(SensorPass pass, Sampling sampling) {
        Areas areas = new Areas(figures.size(), camera.width());
        glDisable(GL_DEPTH_TEST);
        try {
            pass.forEachTile(EnumSet.of(Output.VALUES), tile -> {
                for (List<Figure> round : rounds(tile)) {
                    pass.draw(
                            round.stream()
                                    .flatMap(figure -> figure.calls.stream())
                                    .toList(),
                            tile,
                            false,
                            false);
                    round.forEach(figure -> read(pass, sampling, tile, figure, areas));
                }
            });
        } finally {
            glEnable(GL_DEPTH_TEST);
        }
        return areas;
    }

    /** Each figure goes into the round after the last one that has anything in its rectangle. */
    private List<List<Figure>> rounds(Tile tile) {
        int columns = (tile.width() - 1) / CELL + 1;
        int[] taken = new int[columns * ((tile.height() - 1) / CELL + 1)];
        List<List<Figure>> rounds = new ArrayList<>();
        for (Figure figure : figures) {
            Tile area = figure.within(tile);
            if (area == null) {
                continue;
            }
            int left = (area.x() - tile.x()) / CELL;
            int right = (area.x() + area.width() - 1 - tile.x()) / CELL + 1;
            int bottom = (area.y() - tile.y()) / CELL;
            int top = (area.y() + area.height() - 1 - tile.y()) / CELL + 1;
            int round = 0;
            for (int row = bottom; row < top; row++) {
                for (int column = left; column < right; column++) {
                    round = Math.max(round, taken[row * columns + column]);
                }
            }
            for (int row = bottom; row < top; row++) {
                Arrays.fill(taken, row * columns + left, row * columns + right, round + 1);
            }
            if (round == rounds.size()) {
                rounds.add(new ArrayList<>());
            }
            rounds.get(round).add(figure);
        }
        return rounds;
    }

    /** Nothing is cleared between rounds: what earlier ones left is of other objects. */
    private void read(SensorPass pass, Sampling sampling, Tile tile, Figure figure, Areas areas) {
        Tile area = requireNonNull(figure.within(tile));
        Tile inTarget = new Tile(area.x() - tile.x(), area.y() - tile.y(), area.width(), area.height());
        pass.target.read(Output.VALUES, inTarget, bytes -> {
            IntBuffer values = bytes.asIntBuffer();
            sampling.forEachIn(area, (sample, pixel) -> {
                if (objectOfInstance[values.get(2 * sample + 1)] == figure.object) {
                    areas.add(figure.object, pixel);
                }
            });
        });
    }
}
