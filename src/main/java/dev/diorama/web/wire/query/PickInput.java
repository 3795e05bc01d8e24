package dev.diorama.web.wire.query;

import dev.diorama.guard.Refusal;
import dev.diorama.json.Value;
import dev.diorama.query.Picker;

/** The query parameters that a pick takes beside its view. */
public record PickInput(double x, double y, double tolerance, boolean all) {
    private static final double WIDEST_TOLERANCE = 256;

    public static PickInput read(Value query) {
        Value x = query.get("x");
        Value y = query.get("y");
        if (x == null || y == null) {
            throw Refusal.invalid("A pick needs the query parameters 'x' and 'y': a pixel, counted from the top left.");
        }
        // It changes no pick, and is taken so that a picture's whole query can be.
        query.optional("antialias", Value::bool);
        return new PickInput(
                x.number(),
                y.number(),
                query.merged(
                        "tolerance",
                        Picker.DEFAULT_TOLERANCE,
                        Picker.DEFAULT_TOLERANCE,
                        pixels -> pixels.between(0, WIDEST_TOLERANCE)),
                query.merged("all", false, false, Value::bool));
    }
}
