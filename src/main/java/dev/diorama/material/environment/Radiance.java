package dev.diorama.material.environment;

import org.joml.Vector3d;
import org.joml.Vector3dc;

/** Light that arrives from all around, in a world with Y up. */
interface Radiance {
    /** Writes the linear red, green and blue that come from a unit direction. */
    void from(Vector3dc direction, Vector3d dest);
}
