package dev.diorama.service.request;

import dev.diorama.edit.Edit;
import dev.diorama.edit.Upgrade;
import dev.diorama.scene.SceneGraph;
import dev.diorama.store.Answers;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/** The answer to a committed write. */
public record Receipt(long revision, boolean createdScene, Edit.Outcome outcome) {
    /**
     * As it is kept for a repeated request.
     *
     * @param standing how many of the things that the write names were there after it; format 1 lacks it
     */
    private record Stored(
            long revision,
            boolean createdScene,
            boolean created,
            @Nullable List<String> ids,
            @Nullable Upgrade upgrade,
            @Nullable List<String> outOfLimits,
            @Nullable Long standing,
            @Nullable String report) {}

    /** The first answer to a repeated request. Refuses if that would tell of something that is not there. */
    public static Receipt repeated(
            Answers.Request request, Answers.Answer first, WriteTarget subject, @Nullable SceneGraph graph) {
        if (first.undone()) {
            throw request.outdated("a revert or a document has replaced the scene since");
        }
        Stored stored = JsonMapper.shared().readValue(first.text(), Stored.class);
        Receipt receipt = new Receipt(
                stored.revision(),
                stored.createdScene(),
                new Edit.Outcome(
                        stored.created(), stored.ids(), stored.upgrade(), stored.outOfLimits(), stored.report()));
        long standing = receipt.standing(subject, graph);
        if (stored.standing() != null && standing != stored.standing()) {
            throw request.outdated(
                    standing < stored.standing()
                            ? "what it wrote has been deleted since"
                            : "what it deleted is there again");
        }
        return receipt;
    }

    public String toStored(WriteTarget subject, @Nullable SceneGraph graph) {
        return JsonMapper.shared()
                .writeValueAsString(new Stored(
                        revision,
                        createdScene,
                        outcome.created(),
                        outcome.ids(),
                        outcome.upgrade(),
                        outcome.outOfLimits(),
                        standing(subject, graph),
                        outcome.report()));
    }

    private long standing(WriteTarget subject, @Nullable SceneGraph graph) {
        List<String> ids = outcome.ids();
        long nodes = ids == null || graph == null
                ? 0
                : ids.stream().filter(id -> graph.find(id) != SceneGraph.NONE).count();
        return nodes + (subject.isIn(graph) ? 1 : 0);
    }
}
