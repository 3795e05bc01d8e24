package dev.diorama.material.image;

import java.io.IOException;

/** An image file whose structure has been read, but not yet its pixels. */
interface ImageFile {
    /** Its name in the API, and its media type's second half. */
    String format();

    int width();

    int height();

    /** An upper bound on the memory that a pixel takes while it is decoded, besides the result. */
    int workingBytesPerPixel();

    /** The file without metadata, so that nothing in it can make a browser turn, tint or animate the picture. */
    byte[] stripped();

    /** Whether every browser gets the same texels from {@link #stripped} as {@link #decode} does. */
    boolean isPortable();

    /** Four bytes a pixel, with straight alpha and the top row first. */
    byte[] decode() throws IOException;
}
