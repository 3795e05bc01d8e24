package dev.diorama.scene.component;

import java.util.List;

/** Shows child i while the eye is nearer than distance i, and beyond the last distance the child after those. */
public record Lod(List<Double> distances) {
    public static final ComponentType<Lod> TYPE = ComponentType.of("lod", ComponentType.Trait.VIEW_DEPENDENT);

    public int levelAt(double distance) {
        int level = 0;
        while (level < distances.size() && distance >= distances.get(level)) {
            level++;
        }
        return level;
    }
}
