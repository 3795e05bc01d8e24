package dev.diorama.service;

import dev.diorama.edit.Edit;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/** The answer to a committed write. */
public record Receipt(long revision, boolean createdScene, Edit.Outcome outcome) {
    /** As it is kept for a repeated request. */
    private record Stored(
            long revision,
            boolean createdScene,
            boolean created,
            @Nullable List<String> ids) {}

    static Receipt fromStored(String text) {
        Stored stored = JsonMapper.shared().readValue(text, Stored.class);
        return new Receipt(stored.revision(), stored.createdScene(), new Edit.Outcome(stored.created(), stored.ids()));
    }

    String toStored() {
        return JsonMapper.shared()
                .writeValueAsString(new Stored(revision, createdScene, outcome.created(), outcome.ids()));
    }
}
