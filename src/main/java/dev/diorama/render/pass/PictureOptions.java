package dev.diorama.render.pass;

/**
 * How one picture is drawn.
 *
 * @param groundShadow whether a soft shadow lies on an unseen floor under the lowest of the items in view
 * @param once whether the meshes and textures that it brings to the device leave with it, and so crowd out no scene's
 */
public record PictureOptions(boolean antialias, boolean groundShadow, boolean once) {
    public static PictureOptions ofScene(boolean antialias) {
        return new PictureOptions(antialias, false, false);
    }
}
