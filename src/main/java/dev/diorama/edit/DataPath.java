package dev.diorama.edit;

import tools.jackson.core.JsonPointer;
import tools.jackson.databind.JsonNode;

/** A place in a node's data: the names of fields, or the indices of elements, with dots between them. */
public final class DataPath {
    private final JsonPointer pointer;

    /** The empty path is the data itself. */
    public DataPath(String path) {
        JsonPointer steps = JsonPointer.empty();
        for (String step : path.isEmpty() ? new String[0] : path.split("\\.", -1)) {
            steps = steps.appendProperty(step);
        }
        pointer = steps;
    }

    /** A missing node if there is nothing. */
    public JsonNode in(JsonNode data) {
        return data.at(pointer);
    }
}
