package dev.diorama.scene;

import dev.diorama.material.MaterialOverride;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that a node has beside its id, its parent and its pose. Immutable, so that nodes alike share one.
 *
 * @param data the caller's own JSON, as text
 * @param neverCulled whether the subtree is drawn even when it is outside the view
 * @param model the asset that this node places
 * @param origin where the node comes from, if a model brought it
 */
public record Components(
        @Nullable String name,
        List<String> tags,
        @Nullable String data,
        boolean visible,
        boolean neverCulled,
        @Nullable MeshRef mesh,
        @Nullable MaterialOverride material,
        @Nullable Camera camera,
        @Nullable Light light,
        @Nullable Placement model,
        @Nullable Origin origin) {

    public static final Components NONE =
            new Components(null, List.of(), null, true, false, null, null, null, null, null, null);

    /** An asset, pinned to one version of its content. */
    public record Placement(String asset, String hash) {}

    /**
     * Ties a node to the model that it came with.
     *
     * @param placer the id of the node that places the model
     * @param parts what the file gave the node to draw; a {@code mesh} of its own replaces them
     */
    public record Origin(String placer, List<Part> parts) {}

    public Builder toBuilder() {
        return new Builder(this);
    }

    /** A copy being changed. */
    public static final class Builder {
        public @Nullable String name;
        public List<String> tags;
        public @Nullable String data;
        public boolean visible;
        public boolean neverCulled;
        public @Nullable MeshRef mesh;
        public @Nullable MaterialOverride material;
        public @Nullable Camera camera;
        public @Nullable Light light;
        public @Nullable Placement model;
        public @Nullable Origin origin;

        private Builder(Components from) {
            name = from.name;
            tags = from.tags;
            data = from.data;
            visible = from.visible;
            neverCulled = from.neverCulled;
            mesh = from.mesh;
            material = from.material;
            camera = from.camera;
            light = from.light;
            model = from.model;
            origin = from.origin;
        }

        public Components build() {
            return new Components(
                    name, List.copyOf(tags), data, visible, neverCulled, mesh, material, camera, light, model, origin);
        }
    }
}
