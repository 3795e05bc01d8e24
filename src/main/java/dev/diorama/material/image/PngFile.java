package dev.diorama.material.image;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.diorama.guard.Refusal;
import java.awt.image.Raster;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.zip.CRC32;
import javax.imageio.ImageReader;

/** A PNG, cut down to the chunks that decide its samples. */
final class PngFile implements SampledFile {

    private static final byte[] SIGNATURE = HexFormat.of().parseHex("89504e470d0a1a0a");
    private static final byte[] END_CHUNK = HexFormat.of().parseHex("0000000049454e44ae426082");
    private static final byte[] NO_CHUNK = {};
    /** A chunk's length and type come before its data, and a checksum after. */
    private static final int DATA = 8;

    private static final int FRAME = 12;
    private static final int HEADER_LENGTH = 13;
    private static final int GREY = 0;
    private static final int RGB = 2;
    private static final int INDEXED = 3;
    private static final int GREY_ALPHA = 4;
    private static final int RGB_ALPHA = 6;

    private final ByteArrayOutputStream pixelChunks = new ByteArrayOutputStream();
    private byte[] header = NO_CHUNK;
    private byte[] palette = NO_CHUNK;
    private byte[] transparency = NO_CHUNK;
    private final int depth;
    private final int colorType;

    PngFile(byte[] bytes) {
        readChunks(bytes);
        if (header.length != FRAME + HEADER_LENGTH || width() <= 0 || height() <= 0) {
            throw damaged("it has no valid header");
        }
        depth = header[DATA + 8];
        colorType = header[DATA + 9];
        if (pixelChunks.size() == 0) {
            throw damaged("it has no pixel data");
        }
        int paletteLength = palette.length - FRAME;
        if (colorType != INDEXED) {
            palette = NO_CHUNK;
        } else if (paletteLength <= 0 || paletteLength % 3 != 0 || depth < 1 || depth > 8) {
            throw damaged("it has no valid palette");
        } else {
            palette = fullPalette();
        }
        if (!transparencyFits()) {
            transparency = NO_CHUNK;
        }
    }

    static boolean recognises(byte[] bytes) {
        return bytes.length >= SIGNATURE.length
                && Arrays.equals(bytes, 0, SIGNATURE.length, SIGNATURE, 0, SIGNATURE.length);
    }

    private void readChunks(byte[] bytes) {
        ByteBuffer file = ByteBuffer.wrap(bytes);
        for (int at = SIGNATURE.length; at + DATA <= bytes.length; ) {
            int length = file.getInt(at);
            String type = new String(bytes, at + 4, 4, ISO_8859_1);
            if (type.equals("IEND")) {
                return;
            }
            if (length < 0 || length > bytes.length - at - FRAME) {
                throw damaged("it is cut short");
            }
            switch (type) {
                case "IHDR" -> header = checkedChunk(bytes, at, length, type);
                case "PLTE" -> palette = checkedChunk(bytes, at, length, type);
                case "tRNS" -> transparency = checkedChunk(bytes, at, length, type);
                case "IDAT" -> pixelChunks.writeBytes(checkedChunk(bytes, at, length, type));
                default -> {}
            }
            at += FRAME + length;
        }
    }

    /** ImageIO ignores checksums, but a browser would refuse the file. */
    private static byte[] checkedChunk(byte[] bytes, int at, int length, String type) {
        byte[] chunk = Arrays.copyOfRange(bytes, at, at + FRAME + length);
        if (checksum(chunk) != ByteBuffer.wrap(chunk).getInt(DATA + length)) {
            throw damaged("the checksum of its " + type + " chunk is wrong");
        }
        return chunk;
    }

    private static int checksum(byte[] chunk) {
        CRC32 checksum = new CRC32();
        checksum.update(chunk, Integer.BYTES, chunk.length - 2 * Integer.BYTES);
        return (int) checksum.getValue();
    }

    /** Decoders differ on an index past the palette, so every index gets an entry. */
    private byte[] fullPalette() {
        int length = 3 << depth;
        byte[] chunk = new byte[FRAME + length];
        System.arraycopy(palette, 0, chunk, 0, DATA + Math.min(length, palette.length - FRAME));
        ByteBuffer.wrap(chunk).putInt(0, length).putInt(DATA + length, checksum(chunk));
        return chunk;
    }

    private boolean transparencyFits() {
        int length = transparency.length - FRAME;
        return switch (colorType) {
            case GREY -> length == 2;
            case RGB -> length == 6;
            case INDEXED -> length > 0 && 3 * length <= palette.length - FRAME;
            default -> false;
        };
    }

    @Override
    public String format() {
        return "png";
    }

    @Override
    public int width() {
        return ByteBuffer.wrap(header).getInt(DATA);
    }

    @Override
    public int height() {
        return ByteBuffer.wrap(header).getInt(DATA + 4);
    }

    @Override
    public int workingBytesPerPixel() {
        return depth == 16 ? 8 : 4;
    }

    @Override
    public byte[] stripped() {
        return assemble(transparency);
    }

    /** A browser may round 16 bits to 8 or cut them, and may blacken the colour that stands for transparent. */
    @Override
    public boolean isPortable() {
        return depth != 16 && (colorType == INDEXED || transparency.length == 0);
    }

    @Override
    public byte[] decode() throws IOException {
        boolean usualMethods = (header[DATA + 10] | header[DATA + 11] | header[DATA + 12]) == 0;
        if (usualMethods && depth == 8 && (colorType == RGB_ALPHA || (colorType == RGB && transparency.length == 0))) {
            return TrueColorPng.decode(pixelData(), width(), height(), colorType == RGB ? 3 : 4);
        }
        return SampledFile.super.decode();
    }

    private ByteBuffer pixelData() {
        ByteBuffer chunks = ByteBuffer.wrap(pixelChunks.toByteArray());
        ByteBuffer data = ByteBuffer.allocate(chunks.limit());
        for (int at = 0; at < chunks.limit(); at += FRAME + chunks.getInt(at)) {
            data.put(chunks.array(), at + DATA, chunks.getInt(at));
        }
        return data.flip();
    }

    @Override
    public Raster readSamples(ImageReader reader) throws IOException {
        // With tRNS, ImageIO would add an alpha band, and rescale some depths before it compares them.
        reader.setInput(SampledFile.input(assemble(NO_CHUNK)), true, true);
        return reader.read(0).getRaster();
    }

    private byte[] assemble(byte[] transparencyChunk) {
        int length = SIGNATURE.length + header.length + palette.length + transparencyChunk.length;
        return ByteBuffer.allocate(length + pixelChunks.size() + END_CHUNK.length)
                .put(SIGNATURE)
                .put(header)
                .put(palette)
                .put(transparencyChunk)
                .put(pixelChunks.toByteArray())
                .put(END_CHUNK)
                .array();
    }

    @Override
    public int toRgba(int[] samples, int at) {
        if (colorType == INDEXED) {
            int entry = DATA + 3 * samples[at];
            return SampledFile.pack(
                    Byte.toUnsignedInt(palette[entry]),
                    Byte.toUnsignedInt(palette[entry + 1]),
                    Byte.toUnsignedInt(palette[entry + 2]),
                    dataByte(transparency, samples[at], 255));
        }
        int channels = colorType == GREY || colorType == GREY_ALPHA ? 1 : 3;
        int alpha = colorType >= GREY_ALPHA ? toByte(samples[at + channels]) : keyedAlpha(samples, at, channels);
        return SampledFile.pack(
                toByte(samples[at]), toByte(samples[at + channels / 2]), toByte(samples[at + channels - 1]), alpha);
    }

    private int keyedAlpha(int[] samples, int at, int channels) {
        if (transparency.length == 0) {
            return 255;
        }
        for (int channel = 0; channel < channels; channel++) {
            int key = dataByte(transparency, 2 * channel, 0) << 8 | dataByte(transparency, 2 * channel + 1, 0);
            if (samples[at + channel] != (key & ((1 << depth) - 1))) {
                return 255;
            }
        }
        return 0;
    }

    private int toByte(int sample) {
        return depth >= 8 ? sample >> (depth - 8) : sample * 255 / ((1 << depth) - 1);
    }

    private static int dataByte(byte[] chunk, int index, int fallback) {
        return index < chunk.length - FRAME ? Byte.toUnsignedInt(chunk[DATA + index]) : fallback;
    }

    private static Refusal damaged(String cause) {
        return Refusal.invalid("The PNG is damaged: " + cause + ".");
    }
}
