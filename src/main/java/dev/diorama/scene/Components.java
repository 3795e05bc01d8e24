package dev.diorama.scene;

import dev.diorama.animation.Controller;
import dev.diorama.animation.Playback;
import dev.diorama.animation.Puppet;
import dev.diorama.geometry.Aabb;
import dev.diorama.geometry.Particles;
import dev.diorama.geometry.UpAxis;
import dev.diorama.geometry.Volume;
import dev.diorama.material.MaterialOverride;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that a node has beside its id, its parent and its pose. Immutable, so that nodes alike share one.
 *
 * @param data the caller's own JSON, as text
 * @param neverCulled whether the subtree is drawn even when it is outside the view
 * @param model the asset that this node places
 * @param volume what culling tests of the items in the subtree; null to inherit it
 * @param modelUp the axis that is up in the placed file, if the caller has said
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
        boolean pinWorld,
        boolean isStatic,
        @Nullable Aabb fixedBounds,
        Volume.@Nullable Kind volume,
        List<Controller> controllers,
        @Nullable Lod lod,
        @Nullable Switch switcher,
        @Nullable Billboard billboard,
        @Nullable Particles particles,
        @Nullable Zone zone,
        @Nullable Cell cell,
        @Nullable Portal portal,
        @Nullable Label label,
        @Nullable UpAxis modelUp,
        @Nullable Playback playback,
        @Nullable Origin origin) {

    public static final Components NONE = new Builder().build();

    /** An asset, pinned to one version of its content. */
    public record Placement(String asset, String hash) {}

    /**
     * Ties a node to the model that it came with.
     *
     * @param placer the id of the node that places the model
     * @param parts what the file gave the node to draw; a {@code mesh} of its own replaces them
     * @param puppet null unless the file animates or deforms the node
     */
    public record Origin(
            String placer, List<Part> parts, @Nullable Puppet puppet) {
        public Origin(String placer, List<Part> parts) {
            this(placer, parts, null);
        }
    }

    public Builder toBuilder() {
        return new Builder(this);
    }

    /** A copy being changed. */
    public static final class Builder {
        public @Nullable String name;
        public List<String> tags = List.of();
        public @Nullable String data;
        public boolean visible = true;
        public boolean neverCulled;
        public @Nullable MeshRef mesh;
        public @Nullable MaterialOverride material;
        public @Nullable Camera camera;
        public @Nullable Light light;
        public @Nullable Placement model;
        public boolean pinWorld;
        public boolean isStatic;
        public @Nullable Aabb fixedBounds;
        public Volume.@Nullable Kind volume;
        public List<Controller> controllers = List.of();
        public @Nullable Lod lod;
        public @Nullable Switch switcher;
        public @Nullable Billboard billboard;
        public @Nullable Particles particles;
        public @Nullable Zone zone;
        public @Nullable Cell cell;
        public @Nullable Portal portal;
        public @Nullable Label label;
        public @Nullable UpAxis modelUp;
        public @Nullable Playback playback;
        public @Nullable Origin origin;

        private Builder() {}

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
            pinWorld = from.pinWorld;
            isStatic = from.isStatic;
            fixedBounds = from.fixedBounds;
            volume = from.volume;
            controllers = from.controllers;
            lod = from.lod;
            switcher = from.switcher;
            billboard = from.billboard;
            particles = from.particles;
            zone = from.zone;
            cell = from.cell;
            portal = from.portal;
            label = from.label;
            modelUp = from.modelUp;
            playback = from.playback;
            origin = from.origin;
        }

        public Components build() {
            return new Components(
                    name,
                    List.copyOf(tags),
                    data,
                    visible,
                    neverCulled,
                    mesh,
                    material,
                    camera,
                    light,
                    model,
                    pinWorld,
                    isStatic,
                    fixedBounds,
                    volume,
                    controllers,
                    lod,
                    switcher,
                    billboard,
                    particles,
                    zone,
                    cell,
                    portal,
                    label,
                    modelUp,
                    playback,
                    origin);
        }
    }
}
