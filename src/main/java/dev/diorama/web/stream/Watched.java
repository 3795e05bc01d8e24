package dev.diorama.web.stream;

import dev.diorama.scene.SceneGraph;
import java.util.List;
import org.joml.Matrix4dc;

/** A node whose pose a client follows, whether or not it is in view. */
record Watched(String node, Matrix4dc world) {
    /** Ids that name no node are left out. */
    static List<Watched> allOf(List<String> ids, SceneGraph graph, double time) {
        return ids.stream()
                .filter(id -> graph.find(id) != SceneGraph.NONE)
                .map(id -> new Watched(id, graph.at(time).worldMatrix(graph.find(id))))
                .toList();
    }
}
