package dev.diorama.query;

/** Something that was copied from a scene with its box in the world. */
interface Boxed {
    double[] box();
}
