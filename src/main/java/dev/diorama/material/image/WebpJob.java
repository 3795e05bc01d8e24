package dev.diorama.material.image;

import com.luciad.imageio.webp.WebPImageReaderSpi;
import com.luciad.imageio.webp.WebPWrapper;
import com.twelvemonkeys.imageio.stream.ByteArrayImageInputStream;
import dev.diorama.guard.Refusal;
import dev.diorama.guard.isolation.NativeJob;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferInt;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.imageio.ImageReader;
import org.apache.commons.io.FileUtils;

/** Decodes a WebP's one picture with libwebp, in a child process. */
public final class WebpJob implements NativeJob {
    private static boolean isLoaded;

    /** The loader unpacks libwebp and leaves its deletion to an orderly exit, which a child never has. */
    private static void load() {
        try {
            Path folder = Files.createTempDirectory("diorama-webp");
            System.setProperty("com.luciad.imageio.webp.tmpdir", folder.toString());
            try {
                WebPWrapper.loadNativeLibrary();
            } finally {
                FileUtils.deleteQuietly(folder.toFile());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public byte[] run(int[] arguments, ByteBuffer input) {
        if (!isLoaded) {
            load();
            isLoaded = true;
        }
        byte[] file = new byte[input.remaining()];
        input.get(file);
        ImageReader reader = new WebPImageReaderSpi().createReaderInstance(null);
        reader.setInput(new ByteArrayImageInputStream(file), true, true);
        try {
            return rgba(reader.read(0));
        } catch (IOException e) {
            throw Refusal.invalid("is damaged: its pixels cannot be decoded (" + e.getMessage() + ")");
        } finally {
            reader.dispose();
        }
    }

    /** libwebp fills the alpha in whether or not the file has any. */
    private static byte[] rgba(BufferedImage picture) {
        int[] texels = ((DataBufferInt) picture.getRaster().getDataBuffer()).getData();
        for (int i = 0; i < texels.length; i++) {
            texels[i] = Integer.rotateLeft(texels[i], Byte.SIZE);
        }
        ByteBuffer rgba = ByteBuffer.allocate(texels.length * Integer.BYTES);
        rgba.asIntBuffer().put(texels);
        return rgba.array();
    }
}
