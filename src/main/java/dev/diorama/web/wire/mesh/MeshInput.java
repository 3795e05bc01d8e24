package dev.diorama.web.wire.mesh;

import dev.diorama.geometry.array.NumberArrays;
import dev.diorama.geometry.mesh.MeshMode;
import dev.diorama.geometry.mesh.MeshSource;
import dev.diorama.geometry.mesh.VertexRange;
import dev.diorama.guard.Refusal;
import dev.diorama.json.JsonOutput;
import dev.diorama.json.Value;
import dev.diorama.web.wire.body.JsonCursor;
import dev.diorama.web.wire.body.JsonInput;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Reads a mesh, or a patch of one. */
public final class MeshInput {
    private static final List<String> FIELDS = List.of(
            "mode",
            "positions",
            "indices",
            "normals",
            "colors",
            "uvs",
            "activeCount",
            "shading",
            "append",
            "replace",
            "normalsComputed",
            "id",
            "hash",
            "vertexCount",
            "bounds");

    private final List<Consumer<MeshSource.Builder>> changes = new ArrayList<>();
    private final List<Consumer<MeshSource.Builder>> ranges = new ArrayList<>();
    private @Nullable Value id;
    /** Why the first number that is not finite is refused, unless the mesh turns out to be of points. */
    private @Nullable Refusal gap;

    private boolean hasPositions;
    private boolean normalsComputed;

    private MeshInput() {}

    public static MeshSource whole(byte[] body, JsonInput json) {
        if (BinaryMesh.recognises(body)) {
            return BinaryMesh.read(body);
        }
        MeshInput input = json.read(body, MeshInput::read);
        if (!input.hasPositions) {
            throw Refusal.invalid("The body needs the field 'positions'.").at("");
        }
        return input.applyTo(MeshSource.builder());
    }

    public static UnaryOperator<MeshSource> patch(byte[] body, JsonInput json) {
        if (BinaryMesh.recognises(body)) {
            throw Refusal.unparseable("A patch is JSON. The binary form is a whole mesh, so PUT it.");
        }
        MeshInput input = json.read(body, MeshInput::read);
        return current -> input.applyTo(current.toBuilder());
    }

    /** A whole mesh within a larger body. */
    public static MeshSource nested(JsonCursor json) {
        String pointer = json.pointer();
        MeshInput input = read(json);
        if (!input.hasPositions) {
            throw Refusal.invalid("A mesh needs the field 'positions'.").at(pointer);
        }
        try {
            return input.applyTo(MeshSource.builder());
        } catch (Refusal refusal) {
            throw input.located(refusal, pointer);
        }
    }

    /** The parser has given a gap its whole pointer already. */
    private Refusal located(Refusal refusal, String pointer) {
        return refusal.equals(gap) ? refusal : refusal.at(pointer);
    }

    /** The binary form, as Base64 text within a body. */
    public static MeshSource encoded(JsonCursor json) {
        String pointer = json.pointer();
        byte[] bytes = json.base64();
        try {
            if (!BinaryMesh.recognises(bytes)) {
                throw Refusal.invalid("The binary form of a mesh starts with DIOM, and this does not.");
            }
            return BinaryMesh.read(bytes);
        } catch (Refusal refusal) {
            throw refusal.withoutPointer().at(pointer);
        }
    }

    /** A mesh among others, with its own id. */
    public static Map.Entry<String, MeshSource> named(JsonCursor json) {
        String pointer = json.pointer();
        MeshInput input = read(json);
        try {
            if (input.id == null || !input.hasPositions) {
                throw Refusal.invalid("A mesh needs an 'id' and 'positions'.");
            }
            return Map.entry(Value.inBody(input.id.json(), "/id").id(), input.applyTo(MeshSource.builder()));
        } catch (Refusal refusal) {
            throw input.located(refusal, pointer);
        }
    }

    private MeshSource applyTo(MeshSource.Builder builder) {
        changes.forEach(change -> change.accept(builder));
        if (gap != null && !builder.isPoints()) {
            throw gap;
        }
        ranges.forEach(range -> range.accept(builder));
        // Normals that a read gave as computed are not the caller's own, and follow the positions again.
        return (normalsComputed ? builder.normals(null) : builder).buildWithoutLostPoints();
    }

    private static MeshInput read(JsonCursor json) {
        MeshInput input = new MeshInput();
        json.forEachField(FIELDS, field -> input.readField(field, json));
        return input;
    }

    private void readField(String field, JsonCursor json) {
        switch (field) {
            case "positions" -> {
                double[] positions = reals(json);
                hasPositions = true;
                changes.add(mesh -> mesh.positions(positions));
            }
            case "indices" -> {
                int[] indices = json.isNull() ? null : indices(json.pointer(), json.numbers());
                changes.add(mesh -> mesh.indices(indices));
            }
            case "normals" -> {
                float[] normals = floats(json);
                changes.add(mesh -> mesh.normals(normals));
            }
            case "colors" -> {
                float[] colors = floats(json);
                changes.add(mesh -> mesh.colors(colors));
            }
            case "uvs" -> {
                float[] uvs = floats(json);
                changes.add(mesh -> mesh.uvs(uvs));
            }
            case "mode" -> {
                MeshMode mode =
                        json.isNull() ? MeshMode.TRIANGLES : json.value().choice(MeshMode.class);
                changes.add(mesh -> mesh.mode(mode));
            }
            case "activeCount" -> {
                Integer count = json.isNull()
                        ? null
                        : Integer.valueOf((int) json.value().whole(0, Integer.MAX_VALUE));
                changes.add(mesh -> mesh.activeCount(count));
            }
            case "shading" -> {
                boolean flat =
                        !json.isNull() && json.value().choice("smooth", "flat").equals("flat");
                changes.add(mesh -> mesh.flat(flat));
            }
            case "append", "replace" -> readRange(field, json);
            case "normalsComputed" ->
                normalsComputed = !json.isNull() && json.value().bool();
            case "id" -> id = json.value();
            // The rest is what a read adds, and is ignored so that an answer can be sent back.
            default -> json.skip();
        }
    }

    private void readRange(String field, JsonCursor json) {
        if (json.isNull()) {
            return;
        }
        boolean appends = field.equals("append");
        Map<String, double[]> given = new HashMap<>();
        json.forEachField(
                List.of("positions", "normals", "colors", "uvs", appends ? "indices" : "start"),
                name -> given.put(
                        name,
                        name.equals("start")
                                ? new double[] {(double) json.value().whole(0, Integer.MAX_VALUE)}
                                : name.equals("indices") ? json.numbers() : reals(json)));
        double[] start = given.get("start");
        if (!appends && start == null) {
            throw Refusal.invalid("'replace' needs the field 'start', the first vertex to replace.")
                    .at("/replace");
        }
        double[] indices = given.get("indices");
        VertexRange range = new VertexRange(
                start == null ? null : (int) start[0],
                given.get("positions"),
                floats(given.get("normals")),
                floats(given.get("colors")),
                floats(given.get("uvs")),
                indices == null ? null : indices("/append/indices", indices));
        ranges.add(mesh -> {
            try {
                range.applyTo(mesh);
            } catch (Refusal refusal) {
                throw refusal.at("/" + field);
            }
        });
    }

    private static int[] indices(String pointer, double[] numbers) {
        int[] indices = new int[numbers.length];
        for (int i = 0; i < indices.length; i++) {
            indices[i] = (int) numbers[i];
            if (indices[i] != numbers[i]) {
                throw Refusal.invalid("An index must be the whole number of a vertex, and "
                                + JsonOutput.format(numbers[i]) + " is not.")
                        .at(pointer + "/" + i);
            }
        }
        return indices;
    }

    private double[] reals(JsonCursor json) {
        return json.numbers(refusal -> gap = gap == null ? refusal : gap);
    }

    private float @Nullable [] floats(JsonCursor json) {
        return json.isNull() ? null : NumberArrays.floats(reals(json));
    }

    private static float @Nullable [] floats(double @Nullable [] numbers) {
        return numbers == null ? null : NumberArrays.floats(numbers);
    }
}
