package dev.diorama.model;

/**
 * Which reading of model files is wanted. A stored scene has its models' poses and names their nodes by index, so each
 * placement keeps the edition that it was made with. In one edition a file's nodes keep their indices and their spaces for
 * good; what a node draws there may be mended.
 */
public enum Edition {
    /** That of stored format 1. */
    FIRST(1),
    SECOND(2);

    public static final Edition NEWEST = SECOND;

    /** As it is stored. */
    public final int number;

    Edition(int number) {
        this.number = number;
    }

    public static Edition of(int number) {
        return values()[number - 1];
    }
}
