package dev.diorama.edit;

import dev.diorama.animation.Controller;
import dev.diorama.animation.Curve;
import dev.diorama.guard.Refusal;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.component.ComponentType;
import dev.diorama.scene.component.Components;
import dev.diorama.scene.component.Controllers;
import dev.diorama.scene.component.Joint;
import org.jspecify.annotations.Nullable;

/** Checks the ids that a write's components name, so that a slip of the pen is an error and not a silent nothing. */
final class References {
    private References() {}

    static void checkTargets(SceneGraph graph, int node, Components before) {
        check(graph, node, before, false);
        checkJoint(graph, node, before);
    }

    private static void checkJoint(SceneGraph graph, int node, Components before) {
        Components own = graph.components(node);
        Joint joint = own.get(Joint.TYPE);
        Joint earlier = before.get(Joint.TYPE);
        if (joint == null
                && own.list(Controllers.TYPE).stream()
                        .anyMatch(controller -> controller.motion() instanceof Controller.Keyframes keys
                                && keys.curve().path() == Curve.Path.JOINT)) {
            throw Refusal.invalid("It has keyframes for a joint, but no 'joint'.")
                    .at("/controllers");
        }
        Joint.Mimic mimic = joint == null ? null : joint.mimic();
        if (mimic != null
                && (earlier == null || !mimic.equals(earlier.mimic()))
                && graph.leaderOf(node) == SceneGraph.NONE) {
            throw Refusal.invalid("There is no joint " + Refusal.quote(mimic.joint())
                            + " to mimic, or the joints mimic each other in a ring.")
                    .at("/joint/mimic/joint");
        }
    }

    /** Apart from the others, since the same write may bring the children later. */
    static void checkChildren(SceneGraph graph, int node, Components before) {
        check(graph, node, before, true);
    }

    private static void check(SceneGraph graph, int node, Components before, boolean children) {
        Components own = graph.components(node);
        for (ComponentType<?> type : own.types()) {
            for (ComponentType.Reference reference : type.referencesIn(own)) {
                // What the node named before is let be: that node may have been deleted since.
                boolean isOld = before.has(type)
                        && type.referencesIn(before).stream()
                                .anyMatch(old -> old.id().equals(reference.id()));
                String complaint = isOld || children != (reference.rule() == ComponentType.Rule.AMONG_THE_CHILDREN)
                        ? null
                        : complaint(graph, node, reference);
                if (complaint != null) {
                    throw Refusal.invalid(complaint).at("/" + type.key() + reference.pointer());
                }
            }
        }
    }

    private static @Nullable String complaint(SceneGraph graph, int node, ComponentType.Reference reference) {
        int target = graph.find(reference.id());
        String named = Refusal.quote(reference.id()) + " " + reference.purpose();
        if (reference.rule() == ComponentType.Rule.AMONG_THE_CHILDREN) {
            // A node with no children may name one that is yet to come.
            return graph.firstChild(node) == SceneGraph.NONE
                            || (target != SceneGraph.NONE && graph.parent(target) == node)
                    ? null
                    : "It has no child " + named;
        }
        if (target == SceneGraph.NONE) {
            return "There is no node " + named;
        }
        return reference.rule() == ComponentType.Rule.OUTSIDE_THE_SUBTREE && graph.isWithin(target, node)
                ? "It cannot have itself or a node below it " + reference.purpose() + " That would move with it."
                : null;
    }
}
