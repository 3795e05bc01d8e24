package dev.diorama.material;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.awt.image.DataBuffer;
import java.awt.image.Raster;
import java.awt.image.WritableRaster;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HexFormat;
import java.util.function.Consumer;
import java.util.zip.CRC32;
import java.util.zip.DeflaterOutputStream;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.util.ktx.KTX;
import org.lwjgl.util.ktx.ktxTexture2;
import org.lwjgl.util.ktx.ktxTextureCreateInfo;

/** Makes small PNG and JPEG files. */
public final class TestImages {
    public static final int GREY = 0;
    public static final int RGB = 2;
    public static final int INDEXED = 3;
    public static final int GREY_ALPHA = 4;
    public static final int RGBA = 6;

    private TestImages() {}

    /** A PNG of 0xRRGGBBAA pixels, top row first. */
    public static byte[] png(int width, int... pixels) {
        ByteBuffer rows = ByteBuffer.allocate(4 * pixels.length + pixels.length / width);
        for (int i = 0; i < pixels.length; i++) {
            if (i % width == 0) {
                rows.put((byte) 0);
            }
            rows.putInt(pixels[i]);
        }
        return png(width, pixels.length / width, 8, RGBA, rows.array());
    }

    /** A PNG of one row, given as hex, with further chunks before the pixels. */
    public static byte[] pngRow(int width, int depth, int colorType, String row, byte[]... chunks) {
        return png(width, 1, depth, colorType, hex("00" + row), chunks);
    }

    public static byte[] png(int width, int height, int depth, int colorType, byte[] filteredRows, byte[]... chunks) {
        ByteArrayOutputStream deflated = new ByteArrayOutputStream();
        try (DeflaterOutputStream deflater = new DeflaterOutputStream(deflated)) {
            deflater.write(filteredRows);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        ByteBuffer header = ByteBuffer.allocate(13).putInt(width).putInt(height);
        header.put((byte) depth).put((byte) colorType);
        return join(
                hex("89504e470d0a1a0a"),
                chunk("IHDR", header.array()),
                join(chunks),
                chunk("IDAT", deflated.toByteArray()),
                chunk("IEND", new byte[0]));
    }

    public static byte[] chunk(String type, byte[] data) {
        byte[] body = join(type.getBytes(ISO_8859_1), data);
        CRC32 checksum = new CRC32();
        checksum.update(body);
        return ByteBuffer.allocate(body.length + 8)
                .putInt(data.length)
                .put(body)
                .putInt((int) checksum.getValue())
                .array();
    }

    /** A JPEG of a picture. */
    public static byte[] jpeg(BufferedImage picture, boolean progressive) {
        return jpeg(new IIOImage(picture, null, null), progressive);
    }

    /** A flat JPEG that stores exactly these samples, under Adobe's code for what they mean. */
    public static byte[] adobeJpeg(int transform, int... samples) {
        WritableRaster raster = Raster.createInterleavedRaster(DataBuffer.TYPE_BYTE, 8, 8, samples.length, null);
        for (int i = 0; i < 64; i++) {
            raster.setPixel(i % 8, i / 8, samples);
        }
        byte[] plain = jpeg(new IIOImage(raster, null, null), false);
        String text = new String(plain, ISO_8859_1).replace("JFIF", "none");
        return withSegment(text.getBytes(ISO_8859_1), 0xEE, hex("41646f6265 0064 0000 0000 0" + transform));
    }

    /** Puts a segment at the start of a JPEG. */
    public static byte[] withSegment(byte[] jpeg, int marker, byte[] data) {
        return ByteBuffer.allocate(jpeg.length + 4 + data.length)
                .put(jpeg, 0, 2)
                .putShort((short) (0xFF00 | marker))
                .putShort((short) (data.length + 2))
                .put(data)
                .put(jpeg, 2, jpeg.length - 2)
                .array();
    }

    public static byte[] hex(String digits) {
        return HexFormat.of().parseHex(digits.replace(" ", ""));
    }

    public static byte[] join(byte[]... pieces) {
        ByteArrayOutputStream joined = new ByteArrayOutputStream();
        for (byte[] piece : pieces) {
            joined.writeBytes(piece);
        }
        return joined.toByteArray();
    }

    private static byte[] jpeg(IIOImage image, boolean progressive) {
        return compressed("jpeg", image, settings -> {
            settings.setProgressiveMode(progressive ? ImageWriteParam.MODE_DEFAULT : ImageWriteParam.MODE_DISABLED);
            settings.setCompressionQuality(1);
        });
    }

    /** White, in YCbCr. */
    public static byte[] jpegInTiff() {
        BufferedImage picture = new BufferedImage(16, 16, BufferedImage.TYPE_3BYTE_BGR);
        picture.createGraphics().fillRect(0, 0, 16, 16);
        return compressed("tiff", new IIOImage(picture, null, null), settings -> settings.setCompressionType("JPEG"));
    }

    private static byte[] compressed(String format, IIOImage image, Consumer<ImageWriteParam> choose) {
        ImageWriter writer = null;
        for (var writers = ImageIO.getImageWritersByFormatName(format); writers.hasNext(); ) {
            // The runtime's own comes after any plug-in.
            writer = writers.next();
        }
        ImageWriteParam settings = writer.getDefaultWriteParam();
        settings.setCompressionMode(ImageWriteParam.MODE_EXPLICIT);
        choose.accept(settings);
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        try (ImageOutputStream output = new MemoryCacheImageOutputStream(file)) {
            writer.setOutput(output);
            writer.write(null, image, settings);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            writer.dispose();
        }
        return file.toByteArray();
    }

    /** Red and green above; blue and a white of half alpha below. */
    public static byte[] losslessWebp() {
        return hex(
                "5249464630000000574542505650384c230000002f014000101f201048de1f3a8df9171014fc1f9d80a0e8bae522660fc20d1822fa1f0200");
    }

    /** 16 by 16 pixels of (200, 100, 50). */
    public static byte[] lossyWebp() {
        return hex(
                "524946463e000000574542505650382032000000d001009d012a1000100000c01225a00274ba01f80003b000feda26ffeef37ed3d7b4f5fd4cfff8ca9f203fe32a7fc5cc0000");
    }

    /** Run-length coded from the bottom up: blue and white above, two reds below. */
    public static byte[] tga() {
        return hex("00000a0000000000000000000200020018" + "00" + "810000ff" + "01ff0000ffffff");
    }

    /** 4 by 4 pixels of (200, 100, 50), as Basis Universal. */
    public static byte[] ktx2() {
        try (MemoryStack stack = MemoryStack.stackPush()) {
            PointerBuffer result = stack.mallocPointer(1);
            ktxTextureCreateInfo info = ktxTextureCreateInfo
                    .calloc(stack)
                    .vkFormat(43)
                    .baseWidth(4)
                    .baseHeight(4)
                    .baseDepth(1)
                    .numDimensions(2)
                    .numLevels(1)
                    .numLayers(1)
                    .numFaces(1);
            assertThat(KTX.ktxTexture2_Create(info, KTX.KTX_TEXTURE_CREATE_ALLOC_STORAGE, result))
                    .isZero();
            ktxTexture2 texture = ktxTexture2.create(result.get(0));
            texture.pData().put(hex("c86432ff".repeat(16)));
            assertThat(KTX.ktxTexture2_CompressBasis(texture, 128)).isZero();
            PointerBuffer size = stack.mallocPointer(1);
            assertThat(KTX.ktxTexture2_WriteToMemory(texture, result, size)).isZero();
            byte[] file = new byte[(int) size.get(0)];
            result.getByteBuffer(0, file.length).get(file);
            KTX.ktxTexture2_Destroy(texture);
            return file;
        }
    }

    /** One row of these samples, in a picture of one of {@link BufferedImage}'s types. */
    public static byte[] tiff(int type, int... samples) {
        int width = samples.length / new BufferedImage(1, 1, type).getRaster().getNumBands();
        BufferedImage picture = new BufferedImage(width, 1, type);
        picture.getRaster().setPixels(0, 0, width, 1, samples);
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        try {
            assertThat(ImageIO.write(picture, "tiff", file)).isTrue();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return file.toByteArray();
    }

    /** Two pixels by one. */
    public static byte[] dds(String fourCc, String data) {
        ByteBuffer header = ByteBuffer.allocate(128).order(ByteOrder.LITTLE_ENDIAN);
        header.put("DDS ".getBytes(ISO_8859_1))
                .putInt(124)
                .putInt(0x1007)
                .putInt(1)
                .putInt(2);
        header.position(76)
                .putInt(32)
                .putInt(4)
                .put(fourCc.getBytes(ISO_8859_1))
                .putInt(108, 0x1000);
        return join(header.array(), hex(data));
    }
}
