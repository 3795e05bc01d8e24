package dev.diorama.model.gltf;

import dev.diorama.material.Texture;
import dev.diorama.material.Texture.Wrap;
import dev.diorama.material.image.Image;
import dev.diorama.model.gltf.data.GltfValue;
import org.jspecify.annotations.Nullable;

/** Reads a glTF's textures. */
final class GltfTextures {
    private final GltfImages images;

    GltfTextures(GltfImages images) {
        this.images = images;
    }

    /** The texture that a material refers to, if its image can be shown. */
    @Nullable
    Texture texture(GltfValue textureInfo) {
        GltfValue texture = textureInfo.get("index").resolve("textures");
        Image image = images.of(texture);
        if (image == null) {
            return null;
        }
        if (!texture.get("sampler").isPresent()) {
            return Texture.of(image);
        }
        GltfValue sampler = texture.get("sampler").resolve("samplers");
        boolean nearest = sampler.get("magFilter").whole(0) == GltfCodes.NEAREST;
        return Texture.of(image, wrap(sampler.get("wrapS")), wrap(sampler.get("wrapT")), nearest)
                .minifiedBy(Texture.MinFilter.of(sampler.get("minFilter").whole(0)));
    }

    private static Wrap wrap(GltfValue code) {
        return GltfCodes.wrap(code.whole(0));
    }
}
