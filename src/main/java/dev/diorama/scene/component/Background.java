package dev.diorama.scene.component;

import dev.diorama.material.Color;

/**
 * What lies behind a scene.
 *
 * @param color under the environment, it is what a client shows that does not draw that
 */
public record Background(Color color, boolean showsEnvironment) {
    public static final Background DEFAULT = of(Color.ofHex("#20242b"));
    public static final Background ENVIRONMENT = new Background(DEFAULT.color, true);

    /** How {@link #ENVIRONMENT} is spelt, in JSON and in the store. */
    public static final String ENVIRONMENT_NAME = "environment";

    public static Background of(Color color) {
        return new Background(color, false);
    }
}
