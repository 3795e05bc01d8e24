package dev.diorama.scene.component;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Hides all children but the one with this id; with null, all. */
public record Switch(@Nullable String active) {
    public static final ComponentType<Switch> TYPE = ComponentType.<Switch>of("switch")
            .referringTo(choice -> choice.active == null
                    ? List.of()
                    : List.of(new ComponentType.Reference(
                            choice.active, "/active", ComponentType.Rule.AMONG_THE_CHILDREN, "to switch to.")));
}
