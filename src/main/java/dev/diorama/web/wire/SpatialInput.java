package dev.diorama.web.wire;

import static java.util.Objects.requireNonNullElse;

import dev.diorama.geometry.Aabb;
import dev.diorama.geometry.Vec3;
import dev.diorama.geometry.Volume;
import dev.diorama.scene.Billboard;
import dev.diorama.scene.Cell;
import dev.diorama.scene.Components;
import dev.diorama.scene.Lod;
import dev.diorama.scene.Switch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the components that say how a node is bounded and what a view makes of it. */
final class SpatialInput {
    static final List<String> FIELDS = List.of(
            "pinWorld",
            "static",
            "fixedBounds",
            "boundingVolume",
            "controllers",
            "lod",
            "switch",
            "billboard",
            "particles",
            "zone",
            "cell",
            "portal");

    private SpatialInput() {}

    static void merge(Value node, Components.Builder into) {
        into.pinWorld = node.merged("pinWorld", into.pinWorld, false, Value::bool);
        into.isStatic = node.merged("static", into.isStatic, false, Value::bool);
        into.fixedBounds = node.merged("fixedBounds", into.fixedBounds, box -> box(box, into.fixedBounds));
        into.volume = node.merged("boundingVolume", into.volume, kind -> kind.choice(Volume.Kind.class));
        into.controllers = node.merged(
                "controllers",
                into.controllers,
                List.of(),
                list -> list.elements().stream().map(ControllerInput::read).toList());
        into.lod = node.merged("lod", into.lod, lod -> lod(lod, into.lod));
        into.switcher = node.merged(
                "switch",
                into.switcher,
                value -> new Switch(value.object(List.of("active"))
                        .merged("active", into.switcher == null ? null : into.switcher.active(), Value::text)));
        into.billboard = node.mentions("billboard") ? billboard(node.get("billboard"), into.billboard) : into.billboard;
        into.particles =
                node.merged("particles", into.particles, particles -> ParticlesJson.merge(particles, into.particles));
        into.zone = node.merged("zone", into.zone, zone -> ZoneJson.merge(zone, into.zone));
        into.cell = node.mentions("cell") ? cell(node.get("cell"), into.cell) : into.cell;
        into.portal = node.merged("portal", into.portal, portal -> PortalJson.merge(portal, into.portal));
    }

    private static Aabb box(Value box, @Nullable Aabb current) {
        box.object(List.of("min", "max"));
        Vec3 min = current != null && !box.mentions("min")
                ? current.min()
                : box.required("min").vector();
        Vec3 max = current != null && !box.mentions("max")
                ? current.max()
                : box.required("max").vector();
        if (min.x() > max.x() || min.y() > max.y() || min.z() > max.z()) {
            throw box.invalid("must have no number of 'min' above that of 'max'");
        }
        return new Aabb(min, max);
    }

    private static @Nullable Cell cell(@Nullable Value value, @Nullable Cell current) {
        if (value == null || value.json().isBoolean()) {
            return value != null && value.bool() ? new Cell(null) : null;
        }
        value.expect(value.json().isObject(), "true, or the room's box as {\"min\": […], \"max\": […]}");
        Aabb before = current == null ? null : current.box();
        return new Cell(value.json().isEmpty() ? before : box(value, before));
    }

    private static Lod lod(Value lod, @Nullable Lod current) {
        if (!lod.object(List.of("distances")).mentions("distances") && current != null) {
            return current;
        }
        List<Value> distances = lod.required("distances").elements();
        for (int i = 1; i < distances.size(); i++) {
            if (distances.get(i).number() <= distances.get(i - 1).number()) {
                throw distances.get(i).invalid("must be more than the distance before it");
            }
        }
        return new Lod(distances.stream().map(Value::notNegative).toList());
    }

    private static @Nullable Billboard billboard(@Nullable Value value, @Nullable Billboard current) {
        Billboard before = requireNonNullElse(current, new Billboard(Billboard.Mode.EYE, null));
        if (value == null || value.json().isBoolean()) {
            return value != null && value.bool() ? before : null;
        }
        if (value.json().isString()) {
            return new Billboard(value.choice(Billboard.Mode.class), before.forward());
        }
        value.object(List.of("mode", "forward"));
        return new Billboard(
                value.merged("mode", before.mode(), Billboard.Mode.EYE, mode -> mode.choice(Billboard.Mode.class)),
                value.merged("forward", before.forward(), PoseInput::signedAxis));
    }
}
