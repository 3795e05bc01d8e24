package dev.diorama.render.label;

import static java.util.Objects.requireNonNull;

import dev.diorama.guard.Refusal;
import dev.diorama.view.camera.ViewCamera;
import dev.diorama.view.list.DrawList;
import java.awt.image.BufferedImage;
import java.util.Comparator;
import org.joml.Vector2d;

/** Places the labels of a picture. The page's counterpart is labels.js. */
public final class Labels {
    /** Takes a drawn label: premultiplied sRGB, with its top left corner in pixels from the picture's. */
    public interface Sink {
        void accept(BufferedImage plate, int left, int top);
    }

    private Labels() {}

    /** Hands the labels over from far to near. */
    public static void draw(DrawList list, Sink sink) {
        if (list.labels().isEmpty()) {
            return;
        }
        ViewCamera camera = list.camera();

        Plate plate = newPlate();
        list.labels().stream()
                .sorted(Comparator.comparingDouble(label -> -label.depthIn(camera)))
                .forEachOrdered(label -> {
                    Vector2d at = requireNonNull(camera.pixelOf(label.position()));
                    BufferedImage image = plate.draw(label.label());
                    sink.accept(image, border(at.x) - image.getWidth() / 2, border(at.y) - image.getHeight());
                });
    }

    /** The bias keeps rounding noise from deciding for a node at the middle of a picture with an odd side. */
    private static int border(double pixel) {
        return (int) Math.round(pixel + 0.5 + 1e-3);
    }

    private static Plate newPlate() {
        try {
            return new Plate();
        } catch (LinkageError | InternalError | RuntimeException e) {
            // Which of these it is depends on what is missing, and on the Java version.
            throw new Refusal(
                    Refusal.Kind.UNAVAILABLE,
                    "Labels cannot be drawn: Java found no fonts, or not the libraries that read them. On Debian or Ubuntu, install fontconfig, libharfbuzz0b and fonts-noto-core, and start Diorama again.");
        }
    }
}
