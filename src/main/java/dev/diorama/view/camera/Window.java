package dev.diorama.view.camera;

import dev.diorama.scene.component.Camera;

/** The edges of the picture in camera space: in metres if the view is orthographic, otherwise at a depth of 1. */
public record Window(double left, double right, double bottom, double top) {
    public static Window of(Camera.Lens lens, int width, int height) {
        if (lens instanceof Camera.Intrinsics k) {
            // Pixel centres are whole numbers, so the picture starts at −0.5; rows count downwards.
            return new Window(
                    (-0.5 - k.cx()) / k.fx(),
                    (k.width() - 0.5 - k.cx()) / k.fx(),
                    (k.cy() + 0.5 - k.height()) / k.fy(),
                    (k.cy() + 0.5) / k.fy());
        }
        double top = lens instanceof Camera.Perspective perspective
                ? Math.tan(Math.toRadians(perspective.fovYDeg()) / 2)
                : ((Camera.Orthographic) lens).height() / 2;
        double right = top * width / height;
        return new Window(-right, right, -top, top);
    }

    /** The window between shares of this one's width, from the left, and of its height, from the top. */
    public Window part(double fromX, double toX, double fromY, double toY) {
        double width = right - left;
        double height = top - bottom;
        return new Window(left + fromX * width, left + toX * width, top - toY * height, top - fromY * height);
    }
}
