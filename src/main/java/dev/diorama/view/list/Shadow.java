package dev.diorama.view.list;

import org.joml.Matrix4dc;

/**
 * The shadow map of a picture's main light.
 *
 * @param projection from the world to the map's clip space; it is parallel, and as wide as it is high
 * @param casters the items outside the view that may shade it
 */
public record Shadow(Matrix4dc projection, DrawItems casters) {
    /** The map's side in texels. */
    public static final int SIZE = 2048;
}
