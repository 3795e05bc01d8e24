package dev.diorama.material.image;

import com.twelvemonkeys.imageio.metadata.Entry;
import com.twelvemonkeys.imageio.metadata.jpeg.JPEG;
import com.twelvemonkeys.imageio.metadata.jpeg.JPEGSegment;
import com.twelvemonkeys.imageio.metadata.jpeg.JPEGSegmentUtil;
import com.twelvemonkeys.imageio.metadata.tiff.TIFF;
import com.twelvemonkeys.imageio.plugins.tiff.TIFFImageMetadata;
import com.twelvemonkeys.imageio.stream.ByteArrayImageInputStream;
import dev.diorama.guard.Refusal;
import java.io.IOException;
import java.lang.reflect.Array;
import java.nio.ByteOrder;
import javax.imageio.stream.ImageInputStream;

/**
 * Finds the JPEG strips that would get wrong colours. The JDK takes components for RGB if they are neither subsampled nor
 * numbered from 1, though the TIFF says YCbCr. Some scanners write them so.
 */
final class JpegInTiff {
    private static final int JPEG_COMPRESSION = 7;
    private static final int YCBCR = 6;
    private static final int FIRST_COMPONENT = 6;
    private static final int FULL_RESOLUTION = 0x11;

    private JpegInTiff() {}

    static void refuseIfMisread(TIFFImageMetadata tags, byte[] file) throws IOException {
        if (first(tags, TIFF.TAG_COMPRESSION) != JPEG_COMPRESSION
                || first(tags, TIFF.TAG_PHOTOMETRIC_INTERPRETATION) != YCBCR) {
            return;
        }
        try (ImageInputStream input = new ByteArrayImageInputStream(file)) {
            input.seek(Math.max(first(tags, TIFF.TAG_STRIP_OFFSETS), first(tags, TIFF.TAG_TILE_OFFSETS)));
            input.setByteOrder(ByteOrder.BIG_ENDIAN);
            for (JPEGSegment segment : JPEGSegmentUtil.readSegments(input, JPEGSegmentUtil.ALL_SEGMENTS)) {
                if (segment.marker() >= JPEG.SOF0 && segment.marker() <= JPEG.SOF2) {
                    byte[] frame = segment.data().readAllBytes();
                    if (frame[FIRST_COMPONENT] != 1 && frame[FIRST_COMPONENT + 1] == FULL_RESOLUTION) {
                        throw Refusal.invalid(
                                "holds a JPEG whose YCbCr components are not numbered from 1, which is not read."
                                        + " Save it as a PNG");
                    }
                }
            }
        }
    }

    /** A tag's first number, or 0 if it is missing. */
    private static long first(TIFFImageMetadata tags, int tag) {
        Entry entry = tags.getTIFFField(tag);
        Object value = entry == null ? 0 : entry.getValue();
        return ((Number) (value.getClass().isArray() ? Array.get(value, 0) : value)).longValue();
    }
}
