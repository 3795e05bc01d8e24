package dev.diorama.scene.tiles;

import dev.diorama.geometry.math.UpAxis;
import dev.diorama.material.ColorBy;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The name of a tile's mesh in draw lists. The page reads {@code tile} and {@code end} from it, to tell which tiles
 * replace which.
 *
 * @param model see {@link Tileset#name}
 */
public record TileName(String model, int tile, int end, int piece, Coloring coloring) {
    private static final Pattern FORM = Pattern.compile(
            "tile-(\\p{XDigit}+)-(\\d{1,9})-(\\d{1,9})-(\\d{1,9})-(RGB|INTENSITY|HEIGHT|CLASSIFICATION)-([YZ])");

    /** Null for the name of any other mesh. */
    public static @Nullable TileName parse(String name) {
        Matcher parts = FORM.matcher(name);
        return !parts.matches()
                ? null
                : new TileName(
                        parts.group(1),
                        Integer.parseInt(parts.group(2)),
                        Integer.parseInt(parts.group(3)),
                        Integer.parseInt(parts.group(4)),
                        new Coloring(ColorBy.valueOf(parts.group(5)), UpAxis.valueOf(parts.group(6))));
    }

    @Override
    public String toString() {
        return "tile-" + model + "-" + tile + "-" + end + "-" + piece + "-" + coloring.by() + "-" + coloring.up();
    }
}
