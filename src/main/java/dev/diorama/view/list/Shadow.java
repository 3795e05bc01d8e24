package dev.diorama.view.list;

import java.util.List;
import java.util.SortedMap;
import org.joml.Matrix4dc;

/**
 * The shadow maps of a picture.
 *
 * @param maps by the index of a light, the matrices from the world to the clip space of each of its maps. The main
 *     light's are parallel cascades, the sharpest first. A lamp has one along its axis, or six: towards +X, −X, +Y, −Y,
 *     +Z and −Z
 * @param casters the items outside the view that may shade it
 */
public record Shadow(SortedMap<Integer, List<Matrix4dc>> maps, DrawItems casters) {
    /** A cascade's side in texels. */
    public static final int SIZE = 2048;

    public static final int MOST_CASCADES = 4;

    /** Of all lamps together. */
    public static final int MOST_LAMP_MAPS = 48;
}
