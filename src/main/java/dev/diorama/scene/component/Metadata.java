package dev.diorama.scene.component;

import java.util.List;

/** The components by which callers describe a node for their own ends. */
public final class Metadata {
    public static final ComponentType<String> NAME = ComponentType.of("name");
    public static final ComponentType<List<String>> TAGS =
            ComponentType.<List<String>>of("tags").indexedBy(tags -> tags);

    /** Any JSON, as text. */
    public static final ComponentType<String> DATA = ComponentType.of("data", ComponentType.Trait.BULKY);

    private Metadata() {}
}
