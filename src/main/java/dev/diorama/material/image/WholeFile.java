package dev.diorama.material.image;

import java.io.IOException;

/** An image that is kept as it came, with nothing cut out, since browsers only ever get a PNG of it. */
@SuppressWarnings("ArrayRecordComponent") // Files are never compared.
record WholeFile(String format, byte[] stripped, int width, int height, int workingBytesPerPixel, Decoder decoder)
        implements ImageFile {
    interface Decoder {
        byte[] decode() throws IOException;
    }

    @Override
    public boolean isPortable() {
        return false;
    }

    @Override
    public byte[] decode() throws IOException {
        return decoder.decode();
    }
}
