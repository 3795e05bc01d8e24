package dev.diorama.model.gltf;

import dev.diorama.guard.Refusal;
import dev.diorama.material.Image;
import dev.diorama.material.Images;
import dev.diorama.material.Texture;
import dev.diorama.material.Texture.Wrap;
import dev.diorama.model.Loading;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads a glTF's textures. Each image is read once; one that is missing or in another format gives a warning. */
final class GltfTextures {
    private static final int NEAREST = 9728;
    private static final int CLAMP_TO_EDGE = 33071;
    private static final int MIRRORED_REPEAT = 33648;

    private final GltfBuffers buffers;
    private final Loading loading;
    private final Map<Integer, Optional<Image>> images = new HashMap<>();

    GltfTextures(GltfBuffers buffers, Loading loading) {
        this.buffers = buffers;
        this.loading = loading;
    }

    /** The texture that a material refers to, if its image can be shown. */
    @Nullable
    Texture texture(GltfValue textureInfo) {
        GltfValue texture = textureInfo.get("index").resolve("textures");
        Image image = image(texture);
        if (image == null) {
            return null;
        }
        if (!texture.get("sampler").isPresent()) {
            return Texture.of(image);
        }
        GltfValue sampler = texture.get("sampler").resolve("samplers");
        boolean nearest = sampler.get("magFilter").whole(0) == NEAREST;
        return Texture.of(image, wrap(sampler.get("wrapS")), wrap(sampler.get("wrapT")), nearest);
    }

    private static Wrap wrap(GltfValue code) {
        return switch ((int) code.whole(0)) {
            case CLAMP_TO_EDGE -> Wrap.CLAMP;
            case MIRRORED_REPEAT -> Wrap.MIRROR;
            default -> Wrap.REPEAT;
        };
    }

    private @Nullable Image image(GltfValue texture) {
        if (!texture.get("source").isPresent()) {
            loading.warn(texture.path() + " has no PNG or JPEG image, and is left out.");
            return null;
        }
        GltfValue image = texture.get("source").resolve("images");
        return images.computeIfAbsent(image.index(), index -> read(image)).orElse(null);
    }

    private Optional<Image> read(GltfValue image) {
        GltfValue view = image.get("bufferView");
        GltfValue uri = image.get("uri");
        ByteBuffer content = view.isPresent() ? buffers.view(view.resolve("bufferViews")) : buffers.content(uri);
        if (content == null) {
            loading.warn("The image " + Refusal.quote(uri.text()) + " is not part of the upload, and is left out.");
            return Optional.empty();
        }
        loading.reserve(content.remaining());
        byte[] bytes = new byte[content.remaining()];
        content.get(bytes);
        if (!Images.recognises(bytes)) {
            loading.warn(image.path() + " is neither a PNG nor a JPEG, and is left out.");
            return Optional.empty();
        }
        Image read = image.blamedFor(() -> Images.read(bytes, loading.limits()));
        loading.count(4L * read.width() * read.height());
        return Optional.of(read);
    }
}
