package dev.diorama.model.gltf;

import dev.diorama.material.image.Image;
import dev.diorama.model.Loading;
import dev.diorama.model.Text;
import dev.diorama.model.gltf.data.GltfBuffers;
import dev.diorama.model.gltf.data.GltfValue;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a glTF's images, each once. One that is missing or in an unknown format gives a warning. */
final class GltfImages {
    static final String WEBP = "EXT_texture_webp";
    static final String KTX2 = "KHR_texture_basisu";

    private final GltfBuffers buffers;

    private final Loading loading;
    private final Map<Integer, Optional<Image>> images = new HashMap<>();

    GltfImages(GltfBuffers buffers, Loading loading) {

        this.buffers = buffers;
        this.loading = loading;
    }

    /** The first of a texture's images that can be shown. A plain one comes first, since browsers take that as it is. */
    @Nullable
    Image of(GltfValue texture) {
        List<GltfValue> sources = Stream.of(texture, texture.extension(WEBP), texture.extension(KTX2))
                .map(owner -> owner.get("source"))
                .filter(GltfValue::isPresent)
                .toList();
        if (sources.isEmpty()) {
            loading.warn(texture.path() + " has no image that can be read, and is left out.");
        }
        for (GltfValue source : sources) {
            GltfValue image = source.resolve("images");
            Optional<Image> read = images.computeIfAbsent(image.index(), index -> Optional.ofNullable(read(image)));
            if (read.isPresent()) {
                return read.get();
            }
        }
        return null;
    }

    private @Nullable Image read(GltfValue image) {
        GltfValue view = image.get("bufferView");
        if (!view.isPresent()) {
            String uri = image.get("uri").text();
            return loading.image(
                    uri.regionMatches(true, 0, "data:", 0, 5) ? image.path() : Text.unescaped(uri),
                    buffers.content(image.get("uri")));
        }
        ByteBuffer content = buffers.view(view.resolve("bufferViews"));
        loading.reserve(content.remaining());
        byte[] bytes = new byte[content.remaining()];
        content.get(bytes);
        return loading.image(image.path(), bytes);
    }
}
