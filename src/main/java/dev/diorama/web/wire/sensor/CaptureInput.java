package dev.diorama.web.wire.sensor;

import dev.diorama.json.Names;
import dev.diorama.json.Value;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a capture is asked for beside its view.
 *
 * @param tag of the nodes that are one id each, with their subtrees; null for an id for each node
 */
public record CaptureInput(Set<Output> outputs, @Nullable String tag, ColorFormat colorFormat, boolean compress) {
    public enum Output {
        COLOR,
        DEPTH,
        IDS,
        NORMALS,
        BOXES
    }

    public enum ColorFormat {
        PNG,
        NPY
    }

    public static CaptureInput read(Value query) {
        Value given = query.get("outputs");
        Set<Output> outputs = given == null ? EnumSet.of(Output.COLOR, Output.DEPTH, Output.IDS) : outputs(given);
        Value tag = query.get("instances");
        if (tag != null) {
            tag.expect(!tag.text().isEmpty(), "a tag");
        }
        Value format = query.get("colorFormat");
        return new CaptureInput(
                outputs,
                tag == null ? null : tag.text(),
                format == null ? ColorFormat.PNG : format.choice(ColorFormat.class),
                !Boolean.FALSE.equals(query.optional("compress", Value::bool)));
    }

    private static Set<Output> outputs(Value given) {
        Set<Output> outputs = EnumSet.noneOf(Output.class);
        List<String> known = Stream.of(Output.values()).map(Names::of).toList();
        for (Value name : given.json().isArray() ? given.elements() : List.of(given)) {
            int place = known.indexOf(name.text());
            if (place < 0) {
                throw Names.unknown("output", name.text(), known);
            }
            outputs.add(Output.values()[place]);
        }
        return outputs;
    }

    public boolean has(Output output) {
        return outputs.contains(output);
    }

    public boolean isColorAlone() {
        return outputs.equals(Set.of(Output.COLOR));
    }
}
