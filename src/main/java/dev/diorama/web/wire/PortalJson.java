package dev.diorama.web.wire;

import dev.diorama.geometry.Vec3;
import dev.diorama.scene.Portal;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A node's {@code portal}, read and written. */
record PortalJson(List<@Nullable String> cells, List<Vec3> points, boolean open) {
    static PortalJson of(Portal portal) {
        return new PortalJson(portal.cells(), portal.points(), portal.open());
    }

    static Portal merge(Value portal, @Nullable Portal current) {
        portal.object(List.of("cells", "points", "open"));
        List<@Nullable String> cells =
                current != null && !portal.mentions("cells") ? current.cells() : cells(portal.required("cells"));
        return new Portal(
                cells.get(0),
                cells.get(1),
                current != null && !portal.mentions("points") ? current.points() : points(portal.required("points")),
                portal.merged("open", current == null || current.open(), true, Value::bool));
    }

    private static List<@Nullable String> cells(Value cells) {
        List<Value> ids = cells.elements();
        if (ids.size() != 2 || ids.get(0).json().equals(ids.get(1).json())) {
            throw cells.invalid("must be the ids of two different cells, or one id and null for the outside");
        }
        return Arrays.asList(idOrNull(ids.get(0)), idOrNull(ids.get(1)));
    }

    private static @Nullable String idOrNull(Value id) {
        return id.json().isNull() ? null : id.text();
    }

    private static List<Vec3> points(Value points) {
        List<Value> corners = points.elements();
        if (corners.size() < 3 || corners.size() > Portal.MOST_POINTS) {
            throw points.invalid("must have 3 to " + Portal.MOST_POINTS + " corners, not " + corners.size());
        }
        return corners.stream().map(Value::vector).toList();
    }
}
