package dev.diorama.physics.capture;

import dev.diorama.scene.SceneGraph;
import java.util.function.Function;

/** Where a simulation reads its scene, each time that it needs more of it. */
public interface SceneSource {
    /** Runs {@code reader} while the scene is locked. It looks only at what is stored within {@code regions}. */
    <T> T read(Regions regions, Function<SceneGraph, T> reader);
}
