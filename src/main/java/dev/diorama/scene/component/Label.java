package dev.diorama.scene.component;

import dev.diorama.guard.Refusal;
import dev.diorama.material.Color;

/** Text that is shown at a node, at a fixed size on the screen. It has no extent in the scene. */
public record Label(String text, Color color) {
    public static final ComponentType<Label> TYPE = ComponentType.of("label", ComponentType.Trait.INDEXED);

    public static final Color DEFAULT_COLOR = Color.ofHex("#ffffff");

    private static final int LONGEST = 200;
    private static final int MOST_LINES = 8;

    public Label {
        if (text.codePointCount(0, text.length()) > LONGEST) {
            throw Refusal.invalid("A label's text may have " + LONGEST + " characters at most.");
        }
        if (text.lines().count() > MOST_LINES) {
            throw Refusal.invalid("A label's text may have " + MOST_LINES + " lines at most.");
        }
    }
}
