package dev.diorama.view;

import dev.diorama.scene.Display;

/** All that is needed to draw one picture. It refers to nothing mutable in the scene, so it outlives the read. */
public record DrawList(
        long revision,
        double time,
        ViewCamera camera,
        Display display,
        Lighting lighting,
        DrawItems items,
        CullStats stats) {}
