package dev.diorama.view.camera;

import dev.diorama.geometry.optics.LensField;
import dev.diorama.scene.component.Camera;

/** The edges of the picture in camera space: in metres if the view is orthographic, otherwise at a depth of 1. With
 * distortion, they go around all that it shows. */
public record Window(double left, double right, double bottom, double top) {
    public static Window of(Camera.Lens lens, int width, int height) {
        if (lens instanceof Camera.Intrinsics k) {
            LensField field = k.bending();
            LensField.Edges edges = field == null ? k.edges() : field.edges();
            // OpenCV's rows count downwards.
            return new Window(edges.left(), edges.right(), -edges.bottom(), -edges.top());
        }
        double top = lens instanceof Camera.Perspective perspective
                ? Math.tan(Math.toRadians(perspective.fovYDeg()) / 2)
                : ((Camera.Orthographic) lens).height() / 2;
        double right = top * width / height;
        return new Window(-right, right, -top, top);
    }
}
