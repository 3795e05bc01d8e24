package dev.diorama.thumbnail;

import dev.diorama.geometry.math.Aabb;
import dev.diorama.geometry.math.UpAxis;
import dev.diorama.guard.Limits;
import dev.diorama.guard.Refusal;
import dev.diorama.material.MaterialOverride;
import dev.diorama.model.Model;
import dev.diorama.render.Renderer;
import dev.diorama.render.pass.PictureOptions;
import dev.diorama.render.pass.Pixels;
import java.util.Objects;
import java.util.stream.Stream;
import org.joml.Matrix4d;

/** Makes thumbnails. Any thread may call it. */
public final class Thumbnailer {
    /** A picture counts as blank if the model shows in fewer pixels than this share of its shorter side. */
    private static final double SPECKS = 1.0 / 16;

    /** A pixel that differs from the background by no more than this, of 255, does not show. */
    private static final int FAINT = 2;

    private static final String OUTLINED = "Next to nothing of the model shows in this view: it is seen edge-on, is"
            + " too thin or transparent, or has the background's colour. Its edges are drawn instead.";

    /** All thumbnails count as one scene in the render queue. No scene can have this id. */
    private static final String QUEUE_SHARE = "/thumbnails";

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
        Stand stand = new Stand(model, options, limits);
        Subject subject = stand.subject();
        Aabb bounds = subject.boundsUnder(new Matrix4d());
        if (bounds == null) {
            throw Refusal.invalid("The model has no triangles, lines or points to make a picture of.");
        }
        Angle angle = Angle.of(subject, Objects.requireNonNullElse(model.up(), UpAxis.Y), options);
        Shot shot = Framing.of(subject, bounds, angle, options);
        MaterialOverride style =
                Styles.plain(subject, options, options.view() != Viewpoint.AUTO && angle.isBehind(subject));
        stand.restyle(style);
        PictureOptions picture = new PictureOptions(true, options.shadow(), true);
        return renderer.inTurn(QUEUE_SHARE, turn -> {
            Pixels pixels = turn.paint(stand.drawList(shot, options), picture);
            if (pixels.showsMoreThan((int) (SPECKS * Math.min(options.width(), options.height())), FAINT)) {
                return new Thumbnail(options.encoding().of(pixels), model.warnings(), shot);
            }
            stand.restyle(Styles.outline(options).over(style));
            pixels = turn.paint(stand.drawList(shot, options), picture);
            if (!pixels.showsMoreThan(0, FAINT)) {
                throw Refusal.invalid(
                        "Nothing of the model shows in a picture: its faces have no extent, or no colour.");
            }
            return new Thumbnail(
                    options.encoding().of(pixels),
                    Stream.concat(Stream.of(OUTLINED), model.warnings().stream())
                            .toList(),
                    shot);
        });
    }
}
