package dev.diorama.material;

import dev.diorama.material.image.Image;

/**
 * An image and how it is sampled.
 *
 * @param nearest whether magnified texels stay sharp squares; minification always uses mipmaps
 * @param uvSet 0 for a mesh's texture coordinates, 1 for its second ones
 */
public record Texture(Image image, Wrap wrapU, Wrap wrapV, boolean nearest, int uvSet, UvTransform transform) {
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
        return new Texture(image, wrapU, wrapV, nearest, 0, UvTransform.NONE);
    }

    public Texture mappedBy(int newUvSet, UvTransform newTransform) {
        return new Texture(image, wrapU, wrapV, nearest, newUvSet, newTransform);
    }
}
