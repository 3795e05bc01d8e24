package dev.diorama.web.wire.control;

import dev.diorama.guard.Refusal;
import dev.diorama.json.JsonOutput;
import dev.diorama.json.Value;
import dev.diorama.material.Color;
import dev.diorama.scene.control.Control;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a control, or a merge patch of one. */
public final class ControlInput {
    private static final List<String> FIELDS =
            List.of("id", "type", "label", "group", "value", "min", "max", "step", "options");
    private static final int LONGEST_NAME = 200;
    private static final int LONGEST_TEXT = 1000;
    private static final int MOST_OPTIONS = 1000;

    private ControlInput() {}

    public static Control whole(Value body, String id) {
        return patched(body, id, blank(body.object(FIELDS).required("type").choice(Control.Type.class)));
    }

    /** A change of the type keeps only the label and the group. */
    public static Control patched(Value body, String id, Control current) {
        Value named = body.object(FIELDS).get("id");
        if (named != null && !named.text().equals(id)) {
            throw named.invalid("is " + Refusal.quote(named.text()) + ", but the path has " + Refusal.quote(id));
        }
        Control.Type type = body.mentions("type") ? body.required("type").choice(Control.Type.class) : current.type();
        Control base = type == current.type() ? current : blank(type);
        refuseUnless(
                type == Control.Type.SLIDER || type == Control.Type.NUMBER,
                body,
                "a slider or a number",
                "min",
                "max",
                "step");
        refuseUnless(type == Control.Type.SELECT, body, "a select", "options");
        Double min = body.merged("min", base.min(), ControlInput::number);
        Double max = body.merged("max", base.max(), ControlInput::number);
        Control control = new Control(
                type,
                body.merged("label", current.label(), label -> text(label, LONGEST_NAME)),
                body.merged("group", current.group(), group -> text(group, LONGEST_NAME)),
                type == Control.Type.SLIDER && min == null ? Double.valueOf(0) : min,
                type == Control.Type.SLIDER && max == null ? Double.valueOf(1) : max,
                body.merged("step", base.step(), Value::positive),
                body.merged("options", base.options(), ControlInput::options),
                null);
        if (control.min() != null && control.max() != null && control.min() >= control.max()) {
            throw Refusal.invalid("'min' must be less than 'max', and they are " + shown(control.min()) + " and "
                            + shown(control.max()) + ".")
                    .at(body.pointer() + (body.mentions("max") ? "/max" : "/min"));
        }
        if (type == Control.Type.SELECT && control.options() == null) {
            throw Refusal.invalid("A select needs the field 'options'.").at(body.pointer());
        }
        return control.withValue(value(body, control, body.mentions("value") ? null : base.value()));
    }

    private static Control blank(Control.Type type) {
        return new Control(type, null, null, null, null, null, null, null);
    }

    private static void refuseUnless(boolean fits, Value body, String owner, String... fields) {
        for (String field : fields) {
            Value given = body.get(field);
            if (given != null && !fits) {
                throw given.invalid("is only for " + owner);
            }
        }
    }

    private static @Nullable Object value(Value body, Control control, @Nullable Object kept) {
        Value given = body.get("value");
        if (given != null) {
            Object value = typed(given, control.type());
            objection(control, value).ifPresent(complaint -> {
                throw given.invalid(complaint + ", not " + shown(value));
            });
            return value;
        }
        if (kept == null) {
            return initial(control);
        }
        objection(control, kept).ifPresent(complaint -> {
            throw Refusal.invalid("The value is " + shown(kept) + ", and " + complaint
                            + " now. Give a 'value' too, or null for the default.")
                    .at(body.pointer());
        });
        return kept;
    }

    private static Object typed(Value value, Control.Type type) {
        return switch (type) {
            case SLIDER, NUMBER -> Double.valueOf(number(value));
            case CHECKBOX -> Boolean.valueOf(value.bool());
            case TEXT -> text(value, LONGEST_TEXT);
            case COLOR -> hex(value);
            case SELECT, READOUT -> scalar(value, LONGEST_TEXT);
            case BUTTON -> throw value.invalid("is not for a button, which is pressed with POST …/press");
        };
    }

    private static Optional<String> objection(Control control, Object value) {
        if (control.options() != null && !control.options().contains(value)) {
            return Optional.of("must be one of the 'options'");
        }
        if (value instanceof Double number && control.min() != null && number < control.min()) {
            return Optional.of("must be at least " + shown(control.min()));
        }
        if (value instanceof Double number && control.max() != null && number > control.max()) {
            return Optional.of("must be at most " + shown(control.max()));
        }
        return Optional.empty();
    }

    private static @Nullable Object initial(Control control) {
        return switch (control.type()) {
            case SLIDER -> control.min();
            case NUMBER ->
                Double.valueOf(Math.min(
                        Math.max(0, Objects.requireNonNullElse(control.min(), 0.0)),
                        Objects.requireNonNullElse(control.max(), Double.MAX_VALUE)));
            case CHECKBOX -> false;
            case SELECT -> Objects.requireNonNull(control.options()).get(0);
            case TEXT -> "";
            case COLOR -> "#ffffff";
            case BUTTON, READOUT -> null;
        };
    }

    private static List<Object> options(Value list) {
        List<Value> elements = list.elements();
        if (elements.isEmpty() || elements.size() > MOST_OPTIONS) {
            throw list.invalid("takes 1 to " + MOST_OPTIONS + " options, not " + elements.size());
        }
        Set<Object> options = new LinkedHashSet<>();
        for (Value option : elements) {
            if (!options.add(scalar(option, LONGEST_NAME))) {
                throw option.invalid("is there twice");
            }
        }
        return List.copyOf(options);
    }

    private static Object scalar(Value value, int longest) {
        if (value.json().isNumber()) {
            return number(value);
        }
        if (value.json().isBoolean()) {
            return value.bool();
        }
        value.expect(value.json().isString(), "a string, a number, true or false");
        return text(value, longest);
    }

    /** Adding 0 turns -0 into the 0 that it is written as. */
    private static double number(Value value) {
        return value.number() + 0.0;
    }

    private static String text(Value value, int longest) {
        String text = value.text();
        if (text.codePointCount(0, text.length()) > longest) {
            throw value.invalid("takes " + longest + " characters at most");
        }
        return text;
    }

    private static String hex(Value value) {
        Color color = value.color();
        if (color.alpha() != 1) {
            throw value.invalid("must be opaque, since a colour control has no alpha");
        }
        return color.hex() != null
                ? color.hex()
                : "#%02x%02x%02x"
                        .formatted(
                                Color.toSrgbByte(color.red()),
                                Color.toSrgbByte(color.green()),
                                Color.toSrgbByte(color.blue()));
    }

    private static String shown(Object value) {
        return value instanceof String text ? Refusal.quote(text) : JsonOutput.toText(value);
    }
}
