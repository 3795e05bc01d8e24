package dev.diorama.render;

/**
 * How one picture is drawn.
 *
 * @param groundShadow whether a soft shadow lies on an unseen floor under the lowest of the items in view
 */
public record PictureOptions(boolean antialias, boolean groundShadow) {}
