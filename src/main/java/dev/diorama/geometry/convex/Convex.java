package dev.diorama.geometry.convex;

import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * A convex set, known by its farthest point in each direction. It may be only a bound around something that is not convex,
 * and then has smaller bounds within it.
 */
public interface Convex {
    /** Writes the point that lies farthest along a direction, leaving out the {@link #margin}. */
    void support(Vector3dc direction, Vector3d dest);

    /** All within this distance belongs to the set too. A ball is thus one point, and its distances come out exact. */
    default double margin() {
        return 0;
    }

    /** About how far the set may reach beyond what it bounds; 0 if it is the thing itself. */
    default double excess() {
        return 0;
    }

    /** The tighter bounds within one that has an {@link #excess}. */
    default List<Convex> split() {
        return List.of();
    }
}
