package dev.diorama.thumbnail;

import dev.diorama.geometry.Aabb;
import dev.diorama.guard.Limits;
import dev.diorama.guard.Refusal;
import dev.diorama.material.MaterialOverride;
import dev.diorama.model.Model;
import dev.diorama.render.Renderer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Matrix4d;

/** Makes thumbnails. Any thread may call it. */
public final class Thumbnailer {
    /** A picture counts as blank if the model shows in fewer pixels than this share of its shorter side. */
    private static final double SPECKS = 1.0 / 16;

    private static final String OUTLINED = "Next to nothing of the model shows in this view: it is seen edge-on, is"
            + " too thin or transparent, or has the background's colour. Its edges are drawn instead.";

    private final Renderer renderer;
    private final Limits limits;

    public Thumbnailer(Renderer renderer, Limits limits) {
        this.renderer = renderer;
        this.limits = limits;
    }

    /**
     * Frames the model and draws it.
     *
     * @throws Refusal if the picture would be blank, or the renderer refuses
     */
    public Thumbnail draw(Model model, ThumbnailOptions options) {
        limits.checkImageSide(Math.max(options.width(), options.height()));
        Stand stand = new Stand(model, limits);
        Subject subject = stand.subject();
        Aabb bounds = subject.boundsUnder(new Matrix4d());
        if (bounds == null) {
            throw Refusal.invalid("The model has no triangles, lines or points to make a picture of.");
        }
        Angle angle = Angle.of(subject, options);
        Shot shot = Framing.of(subject, bounds, angle, options);
        MaterialOverride style =
                Styles.plain(subject, options, options.view() != Viewpoint.AUTO && angle.isBehind(subject));
        stand.restyle(style);
        byte[] png = renderer.renderPng(() -> stand.look(shot, options), true);
        if (shown(png) > SPECKS * Math.min(options.width(), options.height())) {
            return new Thumbnail(png, model.warnings(), shot);
        }
        stand.restyle(Styles.outline(options).over(style));
        png = renderer.renderPng(() -> stand.look(shot, options), true);
        if (shown(png) == 0) {
            throw Refusal.invalid("Nothing of the model shows in a picture: its faces have no extent, or no colour.");
        }
        return new Thumbnail(
                png,
                Stream.concat(Stream.of(OUTLINED), model.warnings().stream()).toList(),
                shot);
    }

    private static long shown(byte[] png) {
        try {
            java.awt.image.BufferedImage image = javax.imageio.ImageIO.read(new java.io.ByteArrayInputStream(png));
            int[] pixels = image.getRGB(0, 0, image.getWidth(), image.getHeight(), null, 0, image.getWidth());
            return IntStream.of(pixels).filter(pixel -> pixel != pixels[0]).count();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
