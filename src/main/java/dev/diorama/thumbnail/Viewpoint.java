package dev.diorama.thumbnail;

/** The side of a model that a thumbnail shows. All but {@link #AUTO} are orthographic, as in a drawing. */
public enum Viewpoint {
    /** From the front, right and above, unless the model shows much more of itself to another side. */
    AUTO,
    FRONT,
    BACK,
    LEFT,
    RIGHT,
    TOP,
    BOTTOM,
    /** From the front, right and above, with the three axes equally foreshortened. */
    ISO
}
