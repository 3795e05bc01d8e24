package dev.diorama.edit;

import dev.diorama.animation.Controller;
import dev.diorama.guard.Refusal;
import dev.diorama.scene.Components;
import dev.diorama.scene.Portal;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.Switch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks the ids that a write's components name, so that a slip of the pen is an error and not a silent nothing. */
final class References {
    private References() {}

    /** What the node named before is let be: that node may have been deleted since. */
    static void checkTargets(SceneGraph graph, int node, Components before) {
        checkCells(graph, graph.components(node).portal(), before.portal());
        List<Controller> controllers = graph.components(node).controllers();
        for (int i = 0; i < controllers.size(); i++) {
            if (controllers.get(i).motion() instanceof Controller.Track track
                    && !before.controllers().contains(controllers.get(i))) {
                int target = graph.find(track.target());
                if (target == SceneGraph.NONE || graph.isWithin(target, node)) {
                    throw Refusal.invalid(
                                    target == SceneGraph.NONE
                                            ? "There is no node " + Refusal.quote(track.target()) + " to track."
                                            : "It cannot track itself or a node below it, which would turn with it.")
                            .at("/controllers/" + i + "/target");
                }
            }
        }
    }

    private static void checkCells(SceneGraph graph, @Nullable Portal portal, @Nullable Portal before) {
        for (int i = 0; portal != null && i < 2; i++) {
            String cell = portal.cells().get(i);
            if (cell != null
                    && graph.find(cell) == SceneGraph.NONE
                    && (before == null || !before.cells().contains(cell))) {
                throw Refusal.invalid("There is no node " + Refusal.quote(cell)
                                + " for the portal to lead to. Create its cells first.")
                        .at("/portal/cells/" + i);
            }
        }
    }

    /** A switch with no children may name one that is yet to come. */
    static void checkSwitch(SceneGraph graph, int node, Components before) {
        Switch switcher = graph.components(node).switcher();
        if (switcher == null
                || switcher.active() == null
                || switcher.equals(before.switcher())
                || graph.firstChild(node) == SceneGraph.NONE) {
            return;
        }
        int child = graph.find(switcher.active());
        if (child == SceneGraph.NONE || graph.parent(child) != node) {
            throw Refusal.invalid("It has no child " + Refusal.quote(switcher.active()) + " to switch to.")
                    .at("/switch/active");
        }
    }
}
