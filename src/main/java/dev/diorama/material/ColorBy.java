package dev.diorama.material;

/** What gives the points of a tiled cloud their colours. By default it is the first of these that the cloud has. */
public enum ColorBy {
    RGB,
    INTENSITY,
    HEIGHT,
    CLASSIFICATION
}
