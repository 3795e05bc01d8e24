package dev.diorama.render.lens;

import dev.diorama.render.gpu.Tile;
import dev.diorama.view.camera.ViewCamera;

/** Which drawn pixel, or sample, each pixel of a picture shows. A picture's pixels count from the top left, row by row. */
public interface Sampling {
    /** {@code sample} counts within the area as GL reads it: row by row from the bottom. */
    @FunctionalInterface
    interface Visitor {
        void visit(int sample, int pixel);
    }

    /** {@code checkpoint} runs often, and may throw. */
    static Sampling of(ViewCamera camera, Runnable checkpoint) {
        return camera.lens().bending() == null
                ? new Direct(camera.width(), camera.height())
                : new Warp(camera, checkpoint);
    }

    /** Whether it is also that of this camera. */
    boolean fits(ViewCamera camera);

    /** Visits the pixels whose samples lie in an area of what is drawn. */
    void forEachIn(Tile area, Visitor visitor);

    /** What is drawn is the picture. */
    record Direct(int width, int height) implements Sampling {
        @Override
        public boolean fits(ViewCamera camera) {
            return camera.lens().bending() == null && camera.width() == width && camera.height() == height;
        }

        @Override
        public void forEachIn(Tile area, Visitor visitor) {
            for (int row = 0; row < area.height(); row++) {
                int first = (height - 1 - area.y() - row) * width + area.x();
                for (int column = 0; column < area.width(); column++) {
                    visitor.visit(row * area.width() + column, first + column);
                }
            }
        }
    }
}
