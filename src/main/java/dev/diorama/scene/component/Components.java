package dev.diorama.scene.component;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.diorama.animation.Playback;
import dev.diorama.animation.Puppet;
import dev.diorama.material.MaterialOverride;
import dev.diorama.material.MaterialOverride.AssetImage;
import dev.diorama.scene.tiles.Tileset;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that a node has beside its id, its parent and its pose. Immutable, so that nodes alike share one. What nearly every
 * node draws with, and the model that makes nodes of its own, are plain fields; all else goes by {@link ComponentType}.
 *
 * @param model the asset that this node places
 * @param terms how it places that
 * @param origin where the node comes from, if a model brought it
 */
public record Components(
        boolean visible,
        @Nullable MeshRef mesh,
        @Nullable MaterialOverride material,
        @Nullable Placement model,
        ModelTerms terms,
        @Nullable Playback playback,
        @Nullable Origin origin,
        ComponentMap others) {
    public static final Components NONE = new Builder().build();

    /**
     * An asset, pinned to one version of its content. The rest follows from the hash, and does not count for equality.
     *
     * @param tileset null unless the model is tiled, and in a stored record that is only rewritten
     */
    public record Placement(
            String asset,
            String hash,
            boolean isTiled,
            @Nullable Tileset tileset) {
        public Placement(String asset, String hash) {
            this(asset, hash, false, null);
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Placement pin && asset.equals(pin.asset) && hash.equals(pin.hash);
        }

        @Override
        public int hashCode() {
            return 31 * asset.hashCode() + hash.hashCode();
        }
    }

    /**
     * Ties a node to the model that it came with.
     *
     * @param placer the id of the node that places the model
     * @param index the node's in the file
     * @param parts what the file gave the node to draw; a {@code mesh} of its own replaces them
     * @param puppet null unless the file animates or deforms the node
     */
    public record Origin(
            String placer,
            int index,
            List<Part> parts,
            @Nullable Puppet puppet) {
        public boolean isDeformed() {
            return puppet != null && (puppet.skin() != null || !puppet.weights().isEmpty());
        }

        public Origin(String placer, int index, List<Part> parts) {
            this(placer, index, parts, null);
        }
    }

    public <T> @Nullable T get(ComponentType<T> type) {
        return others.get(type);
    }

    public boolean has(ComponentType<?> type) {
        return others.get(type) != null;
    }

    /** Empty if the node has none. */
    public <T> List<T> list(ComponentType<List<T>> type) {
        return requireNonNullElse(others.get(type), List.of());
    }

    /** The uploaded images that the node names. */
    public List<AssetImage> images() {
        AssetImage texture = material == null ? null : material.texture();
        AssetImage shown = frustumImage();
        return texture == null && shown == null
                ? List.of()
                : Stream.of(texture, shown).flatMap(Stream::ofNullable).toList();
    }

    public @Nullable AssetImage frustumImage() {
        Camera camera = get(Camera.TYPE);
        return camera == null || camera.frustum() == null
                ? null
                : camera.frustum().texture();
    }

    /** The node must have a frustum. */
    public Components withFrustumImage(AssetImage image) {
        return toBuilder()
                .set(Camera.TYPE, requireNonNull(get(Camera.TYPE)).showing(image))
                .build();
    }

    /** Those that the node has. */
    public List<ComponentType<?>> types() {
        return others.types();
    }

    public Builder toBuilder() {
        return new Builder(this);
    }

    /** A copy being changed. */
    public static final class Builder {
        public boolean visible = true;
        public @Nullable MeshRef mesh;
        public @Nullable MaterialOverride material;
        public @Nullable Placement model;
        public ModelTerms terms = ModelTerms.NONE;
        public @Nullable Playback playback;
        public @Nullable Origin origin;

        private ComponentMap others = ComponentMap.EMPTY;

        private Builder() {}

        private Builder(Components from) {
            visible = from.visible;
            mesh = from.mesh;
            material = from.material;
            model = from.model;
            terms = from.terms;
            playback = from.playback;
            origin = from.origin;
            others = from.others;
        }

        /** Null, false and an empty list each remove the component. */
        public <T> Builder set(ComponentType<T> type, @Nullable T value) {
            boolean isAbsent = Boolean.FALSE.equals(value) || (value instanceof List<?> list && list.isEmpty());
            others = others.with(type, isAbsent ? null : value);
            return this;
        }

        /** Gives this the other's component of a type, or none if it has none. */
        public <T> Builder copy(ComponentType<T> type, Components other) {
            return set(type, other.get(type));
        }

        public Components build() {
            return new Components(visible, mesh, material, model, terms, playback, origin, others);
        }
    }
}
