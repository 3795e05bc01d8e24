package dev.diorama.web.wire;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.diorama.geometry.math.Aabb;
import dev.diorama.service.asset.Asset;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An asset in an answer. */
public sealed interface AssetJson {
    static AssetJson of(String id, Asset asset) {
        String format = asset.facts().format();
        Asset.OfModel model = asset.facts().model();
        if (model == null) {
            Asset.OfImage image = Objects.requireNonNull(asset.facts().image());
            return new OfImage(id, asset.hash(), format, asset.bytes(), image.width(), image.height());
        }
        return new OfModel(
                id,
                asset.hash(),
                format,
                asset.bytes(),
                model.triangles(),
                model.lines(),
                model.points(),
                model.bounds(),
                asset.facts().tiled() == null
                        ? null
                        : asset.facts().tiled().imported().tiles(),
                model.animations().stream()
                        .map(animation -> new Animation(animation.index(), animation.name(), animation.duration()))
                        .toList(),
                Objects.requireNonNullElse(model.variants(), List.of()),
                model.joints(),
                model.warnings());
    }

    /** An image. */
    record OfImage(String id, String hash, String format, long bytes, int width, int height) implements AssetJson {}

    /** A model. */
    record OfModel(
            String id,
            String hash,
            String format,
            long bytes,
            long triangles,
            long lines,
            long points,

            @JsonInclude(JsonInclude.Include.ALWAYS) @Nullable
            Aabb bounds,

            @Nullable Integer tiles,

            List<Animation> animations,
            List<String> variants,
            @Nullable List<Asset.RobotJoint> joints,
            List<String> warnings)
            implements AssetJson {}

    /** An animation in a model. */
    record Animation(int index, @Nullable String name, double duration) {}
}
