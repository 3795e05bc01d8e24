package dev.diorama.web.wire.view;

import static java.util.Objects.requireNonNullElse;

import dev.diorama.geometry.math.Vec3;
import dev.diorama.guard.Limits;
import dev.diorama.json.Value;
import dev.diorama.render.pass.Encoding;
import dev.diorama.service.asset.AssetLibrary;
import dev.diorama.thumbnail.ThumbnailOptions;
import dev.diorama.thumbnail.Viewpoint;
import java.util.List;

/** Reads the query of a thumbnail. */
public final class ThumbnailInput {
    public static final List<String> FIELDS = List.of(
            "width",
            "height",
            "background",
            "view",
            "up",
            "shadow",
            "azimuthDeg",
            "elevationDeg",
            "variant",
            "environment");

    private ThumbnailInput() {}

    public static ThumbnailOptions read(Value query, Encoding encoding, AssetLibrary assets, Limits limits) {
        ThumbnailOptions usual = ThumbnailOptions.DEFAULT;
        return new ThumbnailOptions(
                requireNonNullElse(query.optional("width", side -> ViewInput.side(side, limits)), usual.width()),
                requireNonNullElse(query.optional("height", side -> ViewInput.side(side, limits)), usual.height()),
                requireNonNullElse(query.optional("background", ViewInput::background), usual.background()),
                requireNonNullElse(query.optional("view", view -> view.choice(Viewpoint.class)), usual.view()),
                ThumbnailOptions.Orbit.of(
                        query.optional("azimuthDeg", Value::number), query.optional("elevationDeg", Value::number)),
                query.optional("up", ThumbnailInput::up),
                requireNonNullElse(query.optional("shadow", Value::bool), usual.shadow()),
                query.optional("variant", Value::text),
                query.optional("environment", id -> assets.environment(id.text(), null)),
                encoding);
    }

    /** An axis, as a scene's {@code up} is, or a direction, as a view's is. */
    private static Vec3 up(Value up) {
        return up.json().isString() ? ThumbnailOptions.axis(up.text()) : up.direction();
    }
}
