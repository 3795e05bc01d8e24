package dev.diorama.edit;

import static java.util.Objects.requireNonNull;

import dev.diorama.guard.Refusal;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.SceneWriter;
import dev.diorama.scene.change.IdList;
import dev.diorama.scene.change.PoseColumns;
import dev.diorama.scene.component.Joint;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Values for the joints of one robot or many, by their names. */
public final class JointBatch implements Edit {
    private static final int MOST_NAMES_SUGGESTED = 20;

    /**
     * The values for the joints at or below one node.
     *
     * @param under null for the whole scene
     * @param pointer to where the request has this
     */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    public record Group(@Nullable String under, List<String> names, double[] values, String pointer) {}

    private final List<Group> groups;

    public JointBatch(List<Group> groups) {
        this.groups = groups;
    }

    @Override
    public Outcome applyTo(SceneEditor scene) {
        return new Outcome(false, null, null, scene.setJoints(this), null);
    }

    /** Returns the names of the joints that are now past a limit. */
    List<String> applyTo(SceneGraph graph) {
        int[] nodes =
                new int[groups.stream().mapToInt(group -> group.values().length).sum()];
        double[] values = new double[nodes.length];
        List<String> ids = new ArrayList<>(nodes.length);
        Set<String> outOfLimits = new LinkedHashSet<>();
        for (Group group : groups) {
            int top = group.under() == null ? SceneGraph.ROOT : graph.find(group.under());
            if (top == SceneGraph.NONE) {
                throw NodeEditor.missing(requireNonNull(group.under())).at(group.pointer() + "/under");
            }
            for (int i = 0; i < group.values().length; i++) {
                String name = group.names().get(i);
                int node = graph.writer().findJoint(top, name);
                Joint joint = node < 0 ? null : graph.components(node).get(Joint.TYPE);
                if (joint == null || joint.mimic() != null) {
                    throw refusal(graph, top, name, node)
                            .at(group.pointer() + "/values/"
                                    + name.replace("~", "~0").replace("/", "~1"));
                }
                if (!joint.allows(group.values()[i])) {
                    outOfLimits.add(name);
                }
                nodes[ids.size()] = node;
                values[ids.size()] = group.values()[i];
                ids.add(graph.id(node));
            }
        }
        graph.writer().setPoses(nodes, PoseColumns.ofJoints(IdList.of(ids), values));
        return List.copyOf(outOfLimits);
    }

    private static Refusal refusal(SceneGraph graph, int top, String name, int node) {
        String where = top == SceneGraph.ROOT ? " in the scene" : " under " + Refusal.quote(graph.id(top));
        if (node == SceneWriter.AMBIGUOUS) {
            return Refusal.invalid(
                    "Several joints" + where + " are named " + Refusal.quote(name) + ". Name one robot as 'under'.");
        }
        if (node != SceneGraph.NONE) {
            return Refusal.invalid("The joint " + Refusal.quote(name) + " cannot be set, since it mimics "
                    + Refusal.quote(requireNonNull(jointOf(graph, node).mimic()).joint()) + ".");
        }
        List<String> names = IntStream.of(graph.jointsUnder(top))
                .mapToObj(other -> jointOf(graph, other).nameOr(graph.id(other)))
                .distinct()
                .limit(MOST_NAMES_SUGGESTED + 1)
                .map(Refusal::quote)
                .toList();
        return Refusal.missing("There is no joint " + Refusal.quote(name) + where + "."
                + (names.isEmpty() || names.size() > MOST_NAMES_SUGGESTED
                        ? ""
                        : " There are " + String.join(", ", names) + "."));
    }

    private static Joint jointOf(SceneGraph graph, int node) {
        return requireNonNull(graph.components(node).get(Joint.TYPE));
    }
}
