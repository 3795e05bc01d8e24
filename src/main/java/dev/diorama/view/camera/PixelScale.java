package dev.diorama.view.camera;

import dev.diorama.geometry.math.Boxes;

/** How large things look from an eye. It goes by distance, so turning the camera changes nothing. */
public final class PixelScale {
    private final double[] eye;
    private final boolean isOrthographic;
    private final double pixelsPerUnit;

    public PixelScale(ViewCamera camera) {

        eye = Boxes.of(camera.eye(), camera.eye());
        isOrthographic = camera.isOrthographic();
        pixelsPerUnit = 1 / Math.min(camera.pixelWidth(), camera.pixelHeight());
    }

    /** The pixels that a metre covers at the nearest point of a box, in the middle of the picture. */
    public double at(double[] box) {
        return isOrthographic ? pixelsPerUnit : pixelsPerUnit / Math.sqrt(Boxes.squaredGap(eye, 0, box, 0));
    }
}
