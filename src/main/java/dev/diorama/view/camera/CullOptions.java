package dev.diorama.view.camera;

import org.jspecify.annotations.Nullable;

/**
 * How a view's list is cut down beyond the frustum.
 *
 * @param occlusion null to do as the scene's settings say
 * @param minSizePx items smaller than this in the picture are left out; 0 keeps all
 * @param maxErrorPx how far a simplified mesh may stray in the picture; 0 simplifies none
 */
public record CullOptions(@Nullable Boolean occlusion, boolean portals, double minSizePx, double maxErrorPx) {
    /** Only what the scene itself asks for, which leaves the picture as it is. */
    public static final CullOptions DEFAULT = new CullOptions(null, true, 0, 0);

    public static final CullOptions NONE = new CullOptions(false, false, 0, 0);
}
