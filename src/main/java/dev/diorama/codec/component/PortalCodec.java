package dev.diorama.codec.component;

import dev.diorama.codec.ComponentCodec;
import dev.diorama.codec.RecordReader;
import dev.diorama.codec.RecordWriter;
import dev.diorama.codec.Values;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.json.Value;
import dev.diorama.scene.component.ComponentType;
import dev.diorama.scene.component.Portal;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A node's {@code portal}. */
final class PortalCodec implements ComponentCodec<Portal> {

    @Override
    public ComponentType<Portal> type() {
        return Portal.TYPE;
    }

    @Override
    public Portal fromJson(Value given, @Nullable Portal current) {
        given.object(List.of("cells", "points", "open"));
        List<@Nullable String> cells =
                current != null && !given.mentions("cells") ? current.cells() : cells(given.required("cells"));
        return new Portal(
                cells.get(0),
                cells.get(1),
                current != null && !given.mentions("points") ? current.points() : points(given.required("points")),
                given.merged("open", current == null || current.open(), true, Value::bool));
    }

    @Override
    public Object toJson(Portal value) {
        return new Json(value.cells(), value.points(), value.open());
    }

    @Override
    public int tag() {
        return 26;
    }

    @Override
    public void write(Portal value, RecordWriter out) {
        Values.optional(value.first(), out, out::text);
        Values.optional(value.second(), out, out::text);
        out.count(value.points().size());
        value.points().forEach(point -> Values.write(point, out));
        out.flag(value.open());
    }

    @Override
    public Portal read(RecordReader in) {
        return new Portal(
                Values.optional(in, in::text),
                Values.optional(in, in::text),
                Stream.generate(() -> Values.vector(in)).limit(in.count()).toList(),
                in.flag());
    }

    private record Json(List<@Nullable String> cells, List<Vec3> points, boolean open) {}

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
