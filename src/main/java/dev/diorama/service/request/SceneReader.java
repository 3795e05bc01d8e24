package dev.diorama.service.request;

import dev.diorama.scene.SceneGraph;

/** Reads a scene while no write is under way. It should copy what it needs and return; the graph must not escape. */
@FunctionalInterface
public interface SceneReader<T> {
    T read(SceneGraph graph, double time);
}
