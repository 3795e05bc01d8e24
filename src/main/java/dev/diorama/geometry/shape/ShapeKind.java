package dev.diorama.geometry.shape;

import java.util.List;

/** The built-in shapes. */
public enum ShapeKind {
    BOX,
    SPHERE,
    CYLINDER,
    CONE,
    CAPSULE,
    TORUS,
    PLANE,
    ARROW,
    AXES,
    GRID;

    public List<String> dimensionNames() {
        return switch (this) {
            case BOX, PLANE, AXES -> List.of("size");
            case SPHERE -> List.of("radius");
            case CYLINDER, CONE, CAPSULE -> List.of("radius", "height");
            case TORUS -> List.of("radius", "tube");
            case ARROW -> List.of("length", "radius");
            case GRID -> List.of("size", "divisions");
        };
    }

    /** Whether it only helps a person to find their way. */
    public boolean isGuide() {
        return this == AXES || this == GRID;
    }
}
