package dev.diorama.material.image;

import dev.diorama.guard.Refusal;
import dev.diorama.guard.isolation.NativeJob;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Objects;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.util.ktx.KTX;
import org.lwjgl.util.ktx.ktxTexture2;

/** Turns the largest level of a KTX2 texture into RGBA, in a child process. The arguments are its width and height. */
public final class Ktx2Job implements NativeJob {
    private static final int VK_RGB_UNORM = 23;
    private static final int VK_RGB_SRGB = 29;
    private static final int VK_RGBA_UNORM = 37;
    private static final int VK_RGBA_SRGB = 43;

    @Override
    public byte[] run(int[] arguments, ByteBuffer input) {
        try (MemoryStack stack = MemoryStack.stackPush()) {
            PointerBuffer result = stack.mallocPointer(1);
            check(KTX.ktxTexture2_CreateFromMemory(input, KTX.KTX_TEXTURE_CREATE_LOAD_IMAGE_DATA_BIT, result));
            ktxTexture2 texture = ktxTexture2.create(result.get(0));
            try {
                if (KTX.ktxTexture2_NeedsTranscoding(texture)) {
                    check(KTX.ktxTexture2_TranscodeBasis(texture, KTX.KTX_TTF_RGBA32, 0));
                }
                check(KTX.ktxTexture2_GetImageOffset(texture, 0, 0, 0, result));
                return rgba(
                        Objects.requireNonNull(texture.pData()).position((int) result.get(0)),
                        channels(texture.vkFormat()),
                        arguments[0] * arguments[1]);
            } finally {
                KTX.ktxTexture2_Destroy(texture);
            }
        }
    }

    private static int channels(int format) {
        return switch (format) {
            case VK_RGB_UNORM, VK_RGB_SRGB -> 3;
            case VK_RGBA_UNORM, VK_RGBA_SRGB -> 4;
            default ->
                throw Refusal.invalid(
                        "has the Vulkan format " + format + "; only Basis Universal and 8-bit RGB or RGBA can be read");
        };
    }

    private static byte[] rgba(ByteBuffer texels, int channels, int count) {
        byte[] rgba = new byte[4 * count];
        if (channels == 4) {
            texels.get(rgba);
            return rgba;
        }
        Arrays.fill(rgba, (byte) 0xFF);
        for (int at = 0; at < rgba.length; at += 4) {
            texels.get(rgba, at, channels);
        }
        return rgba;
    }

    private static void check(int code) {
        if (code != KTX.KTX_SUCCESS) {
            throw Refusal.invalid("is damaged: " + Refusal.quote(String.valueOf(KTX.ktxErrorString(code))));
        }
    }
}
