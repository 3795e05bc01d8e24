package dev.diorama.store.format;

import dev.diorama.scene.component.Components;
import dev.diorama.scene.component.Display;
import java.util.HashSet;
import java.util.Set;

/** The assets that one record names, and that replaying it therefore needs. */
final class NamedAssets {
    private final Set<Components.Placement> assets = new HashSet<>();

    void add(Components components) {
        if (components.model() != null) {
            assets.add(components.model());
        }
        components.images().forEach(image -> assets.add(new Components.Placement(image.asset(), image.hash())));
    }

    void add(Display display) {
        if (display.environment() != null) {
            assets.add(display.environment().pin());
        }
    }

    Set<Components.Placement> all() {
        return assets;
    }
}
