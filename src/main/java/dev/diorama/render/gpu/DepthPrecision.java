package dev.diorama.render.gpu;

import static org.lwjgl.opengl.GL33C.*;

import dev.diorama.render.egl.Drivers;
import dev.diorama.view.camera.ViewCamera;
import org.lwjgl.opengl.ARBClipControl;
import org.lwjgl.opengl.GL;

/** Sets a context up for reversed depth, and tells which views need depth.glsl's. The page's counterpart is depth-precision.js. */
final class DepthPrecision {
    /** In metres: the most that the rasteriser's own depth may be off. */
    private static final double TOLERANCE = 0.002;

    /** GPUs move corners to a grid of this share of a pixel. */
    private static final double GRID = 1.0 / 256;

    final boolean hasClipControl = GL.getCapabilities().GL_ARB_clip_control;

    /** Mesa's software driver takes depths from the corners as they were. */
    private final boolean movesCorners = !Drivers.isLlvmpipe(glGetString(GL_RENDERER));

    DepthPrecision() {
        if (hasClipControl) {
            ARBClipControl.glClipControl(GL_LOWER_LEFT, ARBClipControl.GL_ZERO_TO_ONE);
        }
        glEnable(GL_DEPTH_TEST);
        glDepthFunc(GL_GEQUAL);
        glClearDepth(0);
    }

    boolean needsExactDepth(ViewCamera camera) {
        double farthestPixel = FrameUniforms.pixelHeight(camera) * (camera.isOrthographic() ? 1 : camera.far());
        double rounding = hasClipControl || camera.isOrthographic()
                ? 0
                : Math.ulp(1f) * camera.far() * camera.far() / camera.near();
        return (movesCorners ? GRID * farthestPixel : 0) + rounding > TOLERANCE;
    }
}
