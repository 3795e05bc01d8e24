package dev.diorama.scene.component;

import dev.diorama.animation.Controller;
import java.util.ArrayList;
import java.util.List;

/** The component that drives a node's local pose over time. */
public final class Controllers {
    public static final ComponentType<List<Controller>> TYPE = ComponentType.<List<Controller>>of("controllers")
            .referringTo(Controllers::targets)
            .animatingIf(controllers -> true);

    private Controllers() {}

    private static List<ComponentType.Reference> targets(List<Controller> controllers) {
        List<ComponentType.Reference> targets = new ArrayList<>();
        for (int i = 0; i < controllers.size(); i++) {
            if (controllers.get(i).motion() instanceof Controller.Track track) {
                targets.add(new ComponentType.Reference(
                        track.target(), "/" + i + "/target", ComponentType.Rule.OUTSIDE_THE_SUBTREE, "to track."));
            }
        }
        return targets;
    }
}
