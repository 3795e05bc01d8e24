package dev.diorama.scene.component;

import dev.diorama.geometry.math.Aabb;
import org.jspecify.annotations.Nullable;

/**
 * Marks a room, from inside which other rooms are seen only through {@link Portal}s.
 *
 * @param box the room in its node's space; null for the box around the subtree
 */
public record Cell(@Nullable Aabb box) {
    public static final ComponentType<Cell> TYPE = ComponentType.of("cell", ComponentType.Trait.INDEXED);
}
