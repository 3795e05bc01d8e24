package dev.diorama.web.wire.node;

import static java.util.Objects.requireNonNullElse;

import dev.diorama.animation.Playback;
import dev.diorama.animation.Repeat;
import dev.diorama.codec.CommonForms;
import dev.diorama.edit.ModelChange;
import dev.diorama.geometry.math.UpAxis;
import dev.diorama.json.Value;
import dev.diorama.model.Edition;
import dev.diorama.scene.component.ModelTerms;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Reads a node's {@code model}. */
final class ModelInput {
    private static final Playback BLANK = new Playback(ModelChange.BY_NAME, null, Repeat.WRAP, 1, 0);

    private static final int HIGHEST_NUMBER = 1 << 30;

    private ModelInput() {}

    static ModelChange read(@Nullable Value model, boolean isPatch) {
        if (model == null) {
            return ModelChange.REMOVE;
        }
        model.expect(model.json().isObject(), "an object such as {\"asset\": \"<id>\"}");
        model.object(List.of("asset", "hash", "up", "key", "variant", "numbering", "animation"));
        String hash = model.optional("hash", Value::text);
        UpAxis up = model.optional("up", axis -> axis.choice(UpAxis.class));
        String key = model.optional("key", CommonForms::wholeText);
        String variant = model.optional("variant", Value::text);
        UnaryOperator<Optional<Playback>> animation;
        if (isPatch) {
            // The writer adds the model's place to every refusal, so this one must not have it yet.
            Value unplaced = Value.inBody(model.json(), "");
            animation = current -> Optional.ofNullable(unplaced.merged(
                    "animation", current.orElse(null), value -> playback(value, current.orElse(BLANK))));
        } else {
            Optional<Playback> whole =
                    Optional.ofNullable(model.optional("animation", value -> playback(value, BLANK)));
            animation = current -> whole;
        }
        return new ModelChange(
                model.optional("asset", Value::text),
                hash,
                hash == null && model.mentions("hash"),
                false,
                current -> current.chosen(
                        isPatch && !model.mentions("up") ? current.up() : up,
                        isPatch && !model.mentions("key") ? current.key() : key,
                        isPatch && !model.mentions("variant") ? current.variant() : variant),
                animation,
                model.optional("numbering", ModelInput::numbering));
    }

    private static ModelTerms.Numbering numbering(Value given) {
        Value numbers = given.object(List.of("edition", "idsUsed", "ids")).required("ids");
        numbers.expect(
                numbers.json().isObject()
                        && numbers.json().propertyNames().stream().allMatch(index -> index.matches("\\d{1,9}")),
                "an object from indices to numbers");
        Map<Integer, Integer> ids = new TreeMap<>();
        numbers.json()
                .propertyNames()
                .forEach(index -> ids.put(
                        Integer.valueOf(index), (int) numbers.required(index).whole(0, HIGHEST_NUMBER)));
        return new ModelTerms.Numbering(
                (int) given.required("edition").whole(1, Edition.NEWEST.number),
                (int) given.required("idsUsed").whole(0, HIGHEST_NUMBER),
                ids);
    }

    private static Playback playback(Value value, Playback current) {
        if (value.json().isString()) {
            return new Playback(ModelChange.BY_NAME, value.text(), current.repeat(), current.speed(), current.phase());
        }
        if (value.json().isNumber()) {
            return new Playback(index(value), null, current.repeat(), current.speed(), current.phase());
        }
        value.object(List.of("name", "index", "repeat", "speed", "phase"));
        String name = value.optional("name", Value::text);
        Integer index = value.optional("index", ModelInput::index);
        boolean keepsClip = name == null && index == null;
        if (keepsClip && current.clip() == ModelChange.BY_NAME) {
            throw value.invalid("needs a 'name' or an 'index'");
        }
        return new Playback(
                keepsClip ? current.clip() : requireNonNullElse(index, ModelChange.BY_NAME),
                keepsClip ? current.name() : name,
                value.merged("repeat", current.repeat(), Repeat.WRAP, repeat -> repeat.choice(Repeat.class)),
                value.merged("speed", current.speed(), 1.0, Value::number),
                value.merged("phase", current.phase(), 0.0, Value::number));
    }

    private static int index(Value value) {
        return (int) value.whole(0, Integer.MAX_VALUE);
    }
}
