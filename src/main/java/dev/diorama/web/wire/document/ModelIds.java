package dev.diorama.web.wire.document;

import static java.util.Objects.requireNonNull;

import dev.diorama.edit.ModelChange;
import dev.diorama.json.Value;
import dev.diorama.model.Edition;
import dev.diorama.scene.component.Components;
import dev.diorama.web.wire.node.NodeJson;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** A placing node's {@code modelIds} in a document: what it takes to give the model's nodes the ids that they had. */
final class ModelIds {
    static final String FIELD = "modelIds";

    private ModelIds() {}

    /** By the ids of the placing nodes. */
    static Map<String, ModelChange.Numbering> of(List<NodeJson.Written> parentsFirst) {
        Map<String, ModelChange.Numbering> all = new HashMap<>();
        for (NodeJson.Written node : parentsFirst) {
            Components own = node.components();
            if (own.model() != null) {
                all.put(
                        node.id(),
                        new ModelChange.Numbering(
                                own.terms().edition(), own.terms().idsUsed(), new TreeMap<>()));
            }
            Components.Origin origin = own.origin();
            int number = origin == null
                    ? 0
                    : Integer.parseInt(node.id().substring(origin.placer().length() + 1));
            if (origin != null && number != origin.index()) {
                requireNonNull(all.get(origin.placer())).ids().put(origin.index(), number);
            }
        }
        return all;
    }

    /** Null for a model that was written by hand. The first release wrote a hash, and nothing of this. */
    static ModelChange.@Nullable Numbering takeOutOf(Value node) {
        Value given = node.get(FIELD);
        if (node.json() instanceof ObjectNode fields) {
            fields.remove(FIELD);
        }
        if (given == null) {
            return node.json().path("model").hasNonNull("hash")
                    ? new ModelChange.Numbering(Edition.FIRST.number, 0, Map.of())
                    : null;
        }
        Value numbers = given.object(List.of("edition", "idsUsed", "ids")).required("ids");
        numbers.expect(
                numbers.json().isObject()
                        && numbers.json().propertyNames().stream().allMatch(index -> index.matches("\\d{1,9}")),
                "an object from indices to numbers");
        int idsUsed = (int) given.required("idsUsed").whole(0, Integer.MAX_VALUE / 2);
        Map<Integer, Integer> ids = new HashMap<>();
        numbers.json()
                .propertyNames()
                .forEach(index -> ids.put(
                        Integer.valueOf(index), (int) numbers.required(index).whole(0, idsUsed - 1L)));
        return new ModelChange.Numbering((int) given.required("edition").whole(1, Edition.NEWEST.number), idsUsed, ids);
    }
}
