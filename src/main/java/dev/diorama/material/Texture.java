package dev.diorama.material;

import dev.diorama.material.image.Image;
import java.util.stream.Stream;

/**
 * An image and how it is sampled.
 *
 * @param nearest whether magnified texels stay sharp squares
 * @param uvSet 0 for a mesh's texture coordinates, 1 for its second ones
 */
public record Texture(
        Image image, Wrap wrapU, Wrap wrapV, boolean nearest, MinFilter minFilter, int uvSet, UvTransform transform) {
    /** How minified texels are read, with OpenGL's names and codes, which glTF shares. */
    public enum MinFilter {
        NEAREST(9728),
        LINEAR(9729),
        NEAREST_MIPMAP_NEAREST(9984),
        LINEAR_MIPMAP_NEAREST(9985),
        NEAREST_MIPMAP_LINEAR(9986),
        LINEAR_MIPMAP_LINEAR(9987);

        public final int code;

        MinFilter(int code) {
            this.code = code;
        }

        /** The smoothest, for an unknown code. */
        public static MinFilter of(long code) {
            return Stream.of(values())
                    .filter(filter -> filter.code == code)
                    .findFirst()
                    .orElse(LINEAR_MIPMAP_LINEAR);
        }

        public boolean hasMipmaps() {
            return this != NEAREST && this != LINEAR;
        }
    }

    /** What happens to texture coordinates outside 0…1. */
    public enum Wrap {
        REPEAT,
        CLAMP,
        MIRROR
    }

    public static Texture of(Image image) {
        return of(image, Wrap.REPEAT, Wrap.REPEAT, false);
    }

    public static Texture of(Image image, Wrap wrapU, Wrap wrapV, boolean nearest) {
        return new Texture(image, wrapU, wrapV, nearest, MinFilter.LINEAR_MIPMAP_LINEAR, 0, UvTransform.NONE);
    }

    public Texture mappedBy(int newUvSet, UvTransform newTransform) {
        return new Texture(image, wrapU, wrapV, nearest, minFilter, newUvSet, newTransform);
    }

    public Texture minifiedBy(MinFilter filter) {
        return new Texture(image, wrapU, wrapV, nearest, filter, uvSet, transform);
    }

    public Texture withImage(Image other) {
        return new Texture(other, wrapU, wrapV, nearest, minFilter, uvSet, transform);
    }
}
