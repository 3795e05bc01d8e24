package dev.diorama.material.image;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.diorama.guard.Refusal;
import java.awt.image.Raster;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.List;
import javax.imageio.ImageReader;

/** A JPEG, cut down to the segments that decide its samples. Colours follow libjpeg, as they do in browsers. */
final class JpegFile implements SampledFile {
    private static final int MARKER = 0xFF;
    private static final int BASELINE = 0xC0;
    private static final int PROGRESSIVE = 0xC2;
    private static final int HUFFMAN_TABLES = 0xC4;
    private static final int LAST_FRAME_KIND = 0xCF;
    private static final int FIRST_RESTART = 0xD0;
    private static final int START = 0xD8;
    private static final int END = 0xD9;
    private static final int SCAN = 0xDA;
    private static final int QUANTIZATION_TABLES = 0xDB;
    private static final int RESTART_INTERVAL = 0xDD;
    private static final int JFIF = 0xE0;
    private static final int ADOBE = 0xEE;
    /** Each scan is a pass over the whole picture, so a small file of thousands could decode for hours. */
    private static final int MOST_SCANS = 64;

    private static final int UNSTATED = -1;

    private final byte[] bytes;
    private final ByteArrayOutputStream kept = new ByteArrayOutputStream();
    private int width;
    private int height;
    private int components;
    private int scans;
    private boolean jfif;
    private boolean namedRgb;
    private boolean commonSampling = true;
    private int adobeTransform = UNSTATED;

    JpegFile(byte[] bytes) {
        this.bytes = bytes;
        kept.write(bytes, 0, 2);
        int at = nextMarker(2);
        while (at < bytes.length && unsigned(at + 1) != END) {
            at = nextMarker(readSegment(at));
        }
        kept.write(MARKER);
        kept.write(END);
        if (width == 0 || height == 0 || scans == 0) {
            throw damaged("it holds no picture");
        }
    }

    static boolean recognises(byte[] bytes) {
        return bytes.length >= 3 && bytes[0] == (byte) MARKER && bytes[1] == (byte) START && bytes[2] == (byte) MARKER;
    }

    /** Skips coded data, with its escaped bytes and restart markers, and padding. */
    private int nextMarker(int from) {
        for (int at = from; at + 1 < bytes.length; at++) {
            if (unsigned(at) == MARKER) {
                int code = unsigned(at + 1);
                if (code >= BASELINE && code != MARKER && (code < FIRST_RESTART || code >= START)) {
                    return at;
                }
            }
        }
        return bytes.length;
    }

    /** Keeps the segment if it matters, and gives its end. */
    private int readSegment(int at) {
        int length = at + 4 <= bytes.length ? unsignedShort(at + 2) - 2 : -1;
        int data = at + 4;
        if (length < 0 || length > bytes.length - data) {
            throw damaged("it is cut short");
        }
        int code = unsigned(at + 1);
        int end = code == SCAN ? nextMarker(data + length) : data + length;
        if (interpret(code, data, length)) {
            kept.write(bytes, at, end - at);
        }
        return end;
    }

    private boolean interpret(int code, int data, int length) {
        if (code == JFIF && scans == 0 && length >= 14 && text(data, 5).equals("JFIF\0")) {
            jfif = true;
            return true;
        }
        if (code == ADOBE && scans == 0 && length >= 12 && text(data, 5).equals("Adobe")) {
            adobeTransform = unsigned(data + 11);
            return true;
        }
        if (code == SCAN) {
            scans++;
            if (scans > MOST_SCANS) {
                throw Refusal.invalid("The JPEG has more than " + MOST_SCANS + " progressive scans; save it again.");
            }
            return true;
        }
        if (code <= LAST_FRAME_KIND && code != HUFFMAN_TABLES) {
            readFrame(code, data, length);
            return true;
        }
        return code == HUFFMAN_TABLES || code == QUANTIZATION_TABLES || code == RESTART_INTERVAL;
    }

    private void readFrame(int code, int data, int length) {
        if (code > PROGRESSIVE || (length > 0 && unsigned(data) != 8)) {
            throw Refusal.invalid("The JPEG is lossless, arithmetic-coded or not 8-bit, which browsers cannot show;"
                    + " save it as a baseline JPEG or a PNG.");
        }
        if (components != 0 || length < 6 || length != 6 + 3 * unsigned(data + 5)) {
            throw damaged("its frame header is not valid");
        }
        height = unsignedShort(data + 1);
        width = unsignedShort(data + 3);
        components = unsigned(data + 5);
        if (components != 1 && components != 3 && components != 4) {
            throw damaged("it has " + components + " colour components");
        }
        if (components == 3) {
            namedRgb = bytes[data + 6] == 'R' && bytes[data + 9] == 'G' && bytes[data + 12] == 'B';
            int luma = unsigned(data + 7);
            commonSampling = (luma == 0x11 || luma == 0x21 || luma == 0x22)
                    && bytes[data + 10] == 0x11
                    && bytes[data + 13] == 0x11;
        }
    }

    @Override
    public String format() {
        return "jpeg";
    }

    @Override
    public int width() {
        return width;
    }

    @Override
    public int height() {
        return height;
    }

    /** With several scans, the decoder also holds two bytes for every coefficient. */
    @Override
    public int workingBytesPerPixel() {
        return scans > 1 ? 3 * components : components;
    }

    @Override
    public byte[] stripped() {
        return kept.toByteArray();
    }

    /** Decoders differ on CMYK, and on how they enlarge chroma that is not 4:4:4, 4:2:2 or 4:2:0. */
    @Override
    public boolean isPortable() {
        return components != 4 && commonSampling;
    }

    @Override
    public Raster readSamples(ImageReader reader) throws IOException {
        // The decoder fills in for missing or corrupt data, and only warns.
        List<String> faults = new ArrayList<>();
        reader.addIIOReadWarningListener((source, warning) -> {
            if (warning.startsWith("Corrupt JPEG data") && !warning.contains("extraneous bytes")) {
                faults.add(warning);
            }
        });
        reader.setInput(SampledFile.input(stripped()), true, true);
        Raster raster = reader.readRaster(0, null);
        if (!faults.isEmpty()) {
            throw new IOException(faults.get(0));
        }
        return raster;
    }

    @Override
    public int toRgba(int[] samples, int at) {
        if (components == 1) {
            return SampledFile.pack(samples[at], samples[at], samples[at], 255);
        }
        int red = samples[at];
        int green = samples[at + 1];
        int blue = samples[at + 2];
        if (isYCbCr()) {
            int rgba = YCbCr.toRgba(red, green, blue);
            red = rgba >>> 24;
            green = rgba >> 16 & 0xFF;
            blue = rgba >> 8 & 0xFF;
        }
        if (components == 3) {
            return SampledFile.pack(red, green, blue, 255);
        }
        // Adobe stores inks inverted, so 255 is bare paper; YCCK encodes the complement of that.
        int invert = isYCbCr() ? 255 : 0;
        int paper = samples[at + 3];
        return SampledFile.pack(
                (red ^ invert) * paper / 255, (green ^ invert) * paper / 255, (blue ^ invert) * paper / 255, 255);
    }

    /** Nearly every JPEG takes this shorter way. */
    @Override
    public byte[] toRgba(Raster raster) {
        if (components != 3 || !isYCbCr()) {
            return SampledFile.super.toRgba(raster);
        }
        byte[] rgba = new byte[width * height * 4];
        byte[] row = new byte[width * 3];
        int[] packed = new int[width];
        IntBuffer out = ByteBuffer.wrap(rgba).asIntBuffer();
        for (int y = 0; y < height; y++) {
            raster.getDataElements(0, y, width, 1, row);
            fromYCbCr(row, packed);
            out.put(packed);
        }
        return rgba;
    }

    private static void fromYCbCr(byte[] row, int[] packed) {
        for (int x = 0; x < packed.length; x++) {
            packed[x] = YCbCr.toRgba(row[3 * x] & 0xFF, row[3 * x + 1] & 0xFF, row[3 * x + 2] & 0xFF);
        }
    }

    private boolean isYCbCr() {
        if (components == 4) {
            return adobeTransform > 0;
        }
        return jfif || (adobeTransform == UNSTATED ? !namedRgb : adobeTransform != 0);
    }

    private int unsigned(int at) {
        return Byte.toUnsignedInt(bytes[at]);
    }

    private int unsignedShort(int at) {
        return unsigned(at) << 8 | unsigned(at + 1);
    }

    private String text(int at, int length) {
        return new String(bytes, at, length, ISO_8859_1);
    }

    private static Refusal damaged(String cause) {
        return Refusal.invalid("The JPEG is damaged: " + cause + ".");
    }
}
