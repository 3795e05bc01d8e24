package dev.diorama.scene.component;

import dev.diorama.guard.Refusal;
import dev.diorama.material.Color;
import java.util.List;

/** Text that is shown at a node, at a fixed size on the screen. It has no extent in the scene. */
public record Label(String text, Color color, Anchor anchor) {
    /** Where it is shown: at the node's origin, or at the centre or the top of its subtree's bounds. */
    public enum Anchor {
        ORIGIN,
        CENTER,
        TOP
    }

    /** The key in the index of those that go by their bounds. */
    public static final String ON_BOUNDS = "bounds";

    public static final ComponentType<Label> TYPE = ComponentType.<Label>of("label", ComponentType.Trait.INDEXED)
            .indexedBy(label -> label.anchor() == Anchor.ORIGIN ? List.of() : List.of(ON_BOUNDS));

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
