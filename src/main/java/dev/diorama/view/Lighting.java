package dev.diorama.view;

import java.util.List;

/**
 * What lights a picture.
 *
 * @param ambient the strength of the built-in sky, which lights from all around
 */
public record Lighting(List<ViewLight> lights, double ambient) {
    /** The most lights that the shaders take. */
    public static final int MAX_LIGHTS = 8;
}
