package dev.diorama.view;

import dev.diorama.geometry.Plane;
import dev.diorama.scene.Display;
import java.util.List;

/** All that is needed to draw one picture. It refers to nothing mutable in the scene, so it outlives the read. */
public record DrawList(
        long revision,
        double time,
        ViewCamera camera,
        Display display,
        Lighting lighting,
        List<Plane> clip,
        DrawItems items,
        CullStats stats) {}
