package dev.diorama.view.camera;

import org.jspecify.annotations.Nullable;

/**
 * How a view's list is cut down beyond the frustum.
 *
 * @param occlusion null to do as the scene's settings say
 * @param minSizePx items smaller than this in the picture are left out; 0 keeps all
 * @param maxErrorPx how far a simplified mesh or a tile may stray in the picture; 0 simplifies no mesh
 * @param maxPoints the most points of all tiled models together
 */
public record CullOptions(
        @Nullable Boolean occlusion, boolean portals, double minSizePx, double maxErrorPx, long maxPoints) {
    public static final long USUAL_MAX_POINTS = 3_000_000;
    /** Only what the scene itself asks for, which leaves the picture as it is. */
    public static final CullOptions DEFAULT = new CullOptions(null, true, 0, 0);

    public static final CullOptions NONE = new CullOptions(false, false, 0, 0);

    public CullOptions(@Nullable Boolean occlusion, boolean portals, double minSizePx, double maxErrorPx) {
        this(occlusion, portals, minSizePx, maxErrorPx, USUAL_MAX_POINTS);
    }
}
