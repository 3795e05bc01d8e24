package dev.diorama.view.list;

import dev.diorama.geometry.intersect.Planes;
import dev.diorama.geometry.intersect.Volume;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.scene.component.Light;
import org.jspecify.annotations.Nullable;

/**
 * A light placed in the world.
 *
 * @param node null for a default light
 * @param direction the unit direction in which the light travels
 */
public record ViewLight(@Nullable String node, Light light, Vec3 position, Vec3 direction) {
    /** How far it shines; infinite for a directional light, and for a lamp with no range. */
    public double reach() {
        return light.type() == Light.Type.DIRECTIONAL || light.range() == null
                ? Double.POSITIVE_INFINITY
                : light.range();
    }

    /** False for a light that is off, or whose range ends outside the planes. */
    public boolean reachesInto(Planes planes) {
        return light.intensity() > 0
                && (Double.isInfinite(reach())
                        || !planes.excludes(new Volume.Sphere(position, reach()), planes.allMask()));
    }

    /** A measure to rank lights by. */
    public double strengthAt(Vec3 point) {
        return light.type() == Light.Type.DIRECTIONAL
                ? Double.POSITIVE_INFINITY
                : light.intensity() / (1 + position.toJoml().distanceSquared(point.toJoml()));
    }
}
