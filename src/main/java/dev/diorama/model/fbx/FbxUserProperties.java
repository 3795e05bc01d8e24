package dev.diorama.model.fbx;

import dev.diorama.guard.Limits;
import dev.diorama.model.fbx.file.FbxObject;
import dev.diorama.model.fbx.file.FbxRecord;
import java.util.Set;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Writes the properties that an author added to a model as its node's {@code extras}. */
final class FbxUserProperties {
    /** Exporters mark these of their own as the user's. */
    private static final Set<String> OF_EXPORTERS =
            Set.of("currentUVSet", "MaxHandle", "lockInfluenceWeights", "filmboxTypeID", "IsNull", "DisplayLayer");

    private static final int FLAGS = 3;

    private FbxUserProperties() {}

    static void put(FbxObject model, ObjectNode node) {
        for (FbxRecord property : model.properties()) {
            String name = property.text(0);
            if (!property.text(FLAGS).contains("U")
                    || OF_EXPORTERS.contains(name)
                    || name.startsWith("mr displacement")) {
                continue;
            }
            ArrayNode values = values(property);
            if (!values.isEmpty()) {
                node.withObjectProperty("extras").set(name, values.size() == 1 ? values.get(0) : values);
            }
        }
    }

    /** After a number may come its range, or the names of an enumeration. */
    private static ArrayNode values(FbxRecord property) {
        ArrayNode values = JsonNodeFactory.instance.arrayNode();
        String type = property.text(1);
        int count = type.startsWith("Vector") || type.startsWith("Color") ? 4 : 1;
        for (int i = FbxObject.FIRST_VALUE; i < Math.min(property.size(), FbxObject.FIRST_VALUE + count); i++) {
            double number = property.number(i, 0);
            if (!property.isNumber(i)) {
                values.add(property.text(i).replace("&cr;", "\r").replace("&lf;", "\n"));
            } else if (type.equalsIgnoreCase("bool")) {
                values.add(number != 0);
            } else if (number == (double) property.whole(i, 0)) {
                values.add(property.whole(i, 0));
            } else if (Limits.isUsable(number)) {
                values.add(number);
            }
        }
        return values;
    }
}
