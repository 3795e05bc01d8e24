package dev.diorama.store.format;

import dev.diorama.material.MaterialOverride;
import dev.diorama.scene.component.ComponentType;
import dev.diorama.scene.component.Components;
import dev.diorama.scene.component.Display;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Tells whether one revision is live: whether it only moved nodes, set controls, or brought new versions of what was there. Those are
 * meshes, particles, textures, placed models and the environment. Every other change is one of the layout.
 */
final class LiveCheck {
    private record Rewrite(Components before, Components after) {}

    private final Map<String, Rewrite> rewrites = new HashMap<>();
    /** The nodes whose models' nodes came or went. */
    private final Set<String> placers = new HashSet<>();

    private boolean changesLayout;

    void layoutChanged() {
        changesLayout = true;
    }

    void createdOrRemoved(Components components) {
        if (components.origin() == null) {
            changesLayout = true;
        } else if (!changesLayout) {
            placers.add(components.origin().placer());
        }
    }

    /** A write may take several steps over one node, so only the first and last of its states count. */
    void rewritten(String id, Components before, Components after) {
        if (!changesLayout) {
            rewrites.merge(id, new Rewrite(before, after), (first, last) -> new Rewrite(first.before(), last.after()));
        }
    }

    void displaySet(Display before, Display after) {
        changesLayout |= before.environment() == null
                || after.environment() == null
                || !after.equals(new Display(
                        before.up(),
                        before.background(),
                        before.toneMapping(),
                        before.exposure(),
                        before.shadows(),
                        after.environment(),
                        before.environmentIntensity(),
                        before.occlusion(),
                        before.physics()));
    }

    boolean isLive() {
        return !changesLayout
                && placers.stream().allMatch(this::hasNewModel)
                && rewrites.values().stream().allMatch(LiveCheck::isNewVersion);
    }

    /** Whether a node has anything that a live revision could replace, or is a model's. */
    static boolean hasVersions(Components components) {
        return components.model() != null
                || components.origin() != null
                || components.types().stream().anyMatch(type -> type.is(ComponentType.Trait.LIVE))
                || !components.images().isEmpty();
    }

    private boolean hasNewModel(String placer) {
        Rewrite rewrite = rewrites.get(placer);
        return rewrite != null
                && !Objects.equals(rewrite.before().model(), rewrite.after().model());
    }

    private static boolean isNewVersion(Rewrite rewrite) {
        Components before = rewrite.before();
        Components after = rewrite.after();
        Components.Builder expected = before.toBuilder();
        if (before.model() != null
                && after.model() != null
                && before.model().asset().equals(after.model().asset())) {
            expected.model = after.model();
            expected.terms = before.terms().numbered(after.terms().numbering());
        }
        after.types().stream()
                .filter(type -> type.is(ComponentType.Trait.LIVE) && before.has(type))
                .forEach(type -> expected.copy(type, after));
        MaterialOverride was = before.material();
        MaterialOverride now = after.material();
        if (was != null && was.texture() != null && now != null && now.texture() != null) {
            expected.material = was.withTexture(now.texture());
        }
        MaterialOverride.AssetImage shown = after.frustumImage();
        Components rest = expected.build();
        return after.equals(shown != null && before.frustumImage() != null ? rest.withFrustumImage(shown) : rest);
    }
}
