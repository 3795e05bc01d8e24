package dev.diorama.material;

/**
 * An image and how it is sampled.
 *
 * @param nearest whether magnified texels stay sharp squares; minification always uses mipmaps
 */
public record Texture(Image image, Wrap wrapU, Wrap wrapV, boolean nearest) {
    /** What happens to texture coordinates outside 0…1. */
    public enum Wrap {
        REPEAT,
        CLAMP,
        MIRROR
    }

    public static Texture of(Image image) {
        return new Texture(image, Wrap.REPEAT, Wrap.REPEAT, false);
    }
}
