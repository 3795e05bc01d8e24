package dev.diorama.model.obj;

import dev.diorama.guard.Refusal;
import dev.diorama.material.Texture;
import dev.diorama.material.image.AlphaMaps;
import dev.diorama.material.image.Image;
import dev.diorama.material.image.Images;
import dev.diorama.model.Loading;
import dev.diorama.model.SideFiles;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The images of an OBJ's materials. What takes decoding to find out is done once, since materials share images. */
final class MtlTextures {
    private static final int SAMPLED_TEXELS = 1024;

    private record Pair(@Nullable Image color, Image opacity, AlphaMaps.Channel channel) {}

    private final SideFiles files;
    private final Loading loading;
    private final Map<Pair, Image> joined = new HashMap<>();
    private final Map<Image, Boolean> translucent = new HashMap<>();
    private final Map<Image, Boolean> normalMaps = new HashMap<>();

    MtlTextures(SideFiles files, Loading loading) {
        this.files = files;
        this.loading = loading;
    }

    @Nullable
    Texture of(@Nullable MtlMap map) {
        Image image = map == null ? null : loading.image(map.file().text(), files.find(map.file()));
        return map == null || image == null ? null : map.texture(image);
    }

    /** The colour map, or white, with the alpha that {@code map} gives. Null if that has no image. */
    @Nullable
    Texture withOpacity(@Nullable Texture color, MtlMap map) {
        Texture opacity = of(map);
        if (opacity == null) {
            return null;
        }
        boolean wantsAlpha = map.channel() == AlphaMaps.Channel.EITHER || map.channel() == AlphaMaps.Channel.ALPHA;
        if (color != null && color.image().equals(opacity.image()) && wantsAlpha) {
            return color;
        }
        if (color != null && !color.transform().equals(opacity.transform())) {
            loading.warn("The alpha map " + Refusal.quote(map.file().text())
                    + " is laid on as the colour map is; its own scale and offset are ignored.");
        }
        Image image = joined.computeIfAbsent(
                new Pair(color == null ? null : color.image(), opacity.image(), map.channel()),
                pair -> join(pair, map));
        Texture layout = color == null ? opacity : color;
        return Texture.of(image, layout.wrapU(), layout.wrapV(), false).mappedBy(0, layout.transform());
    }

    boolean isTranslucent(Image image, MtlMap map) {
        return translucent.computeIfAbsent(image, any -> about(map, () -> AlphaMaps.isTranslucent(image)));
    }

    /** Normals mostly point outwards, which makes their map far more blue than red. */
    boolean holdsNormals(Image image, MtlMap map) {
        return normalMaps.computeIfAbsent(image, any -> {
            byte[] rgba = about(map, () -> Images.decodeRgba(image));
            int texels = rgba.length / 4;
            return IntStream.range(0, SAMPLED_TEXELS)
                            .map(i -> 4 * (int) ((long) i * texels / SAMPLED_TEXELS))
                            .map(at -> Byte.toUnsignedInt(rgba[at + 2]) - Byte.toUnsignedInt(rgba[at]))
                            .sum()
                    > 64 * SAMPLED_TEXELS;
        });
    }

    private Image join(Pair pair, MtlMap map) {
        Image opacity = pair.opacity();
        Image color = pair.color() == null ? opacity : pair.color();
        loading.count(4L * Math.max(color.width(), opacity.width()) * Math.max(color.height(), opacity.height()));
        return about(map, () -> AlphaMaps.join(pair.color(), opacity, pair.channel()));
    }

    private static <T> T about(MtlMap map, Supplier<T> decoding) {
        try {
            return decoding.get();
        } catch (Refusal refusal) {
            throw refusal.about("The image " + Refusal.quote(map.file().text()));
        }
    }
}
