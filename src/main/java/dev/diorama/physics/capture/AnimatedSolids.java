package dev.diorama.physics.capture;

import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.SpatialIndex;
import dev.diorama.scene.body.RigidBody;
import dev.diorama.scene.component.Role;

/** Tells the animation that matters to physics from that which only moves what is to be seen. */
public final class AnimatedSolids {
    private AnimatedSolids() {}

    /** Whether a controller or a clip places any body or obstacle. The caller holds the scene's lock. */
    public static boolean areIn(SceneGraph graph) {
        SpatialIndex index = graph.spatial();
        for (int top : graph.animatedTops()) {
            for (int node = top; node != SceneGraph.NONE; node = index.next(node, top)) {
                if (index.components(node).has(RigidBody.TYPE)
                        || (index.ownPartCount(node) > 0 && Role.COLLIDING.contains(index.role(node)))) {
                    return true;
                }
            }
        }
        return false;
    }
}
