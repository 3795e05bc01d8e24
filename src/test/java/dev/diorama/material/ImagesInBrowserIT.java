package dev.diorama.material;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import dev.diorama.guard.Limits;
import dev.diorama.material.image.Image;
import dev.diorama.material.image.Images;
import dev.diorama.page.Chromium;
import java.nio.ByteBuffer;
import java.util.Base64;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ImagesInBrowserIT {
    private static final String READ_TEXELS = """
            async (base64) => {
              const file = await (await fetch(`data:;base64,${base64}`)).blob();
              const image = await createImageBitmap(file, { colorSpaceConversion: "none", premultiplyAlpha: "none" });
              const gl = (window.gl ??= new OffscreenCanvas(1, 1).getContext("webgl2"));
              const texture = gl.createTexture();
              gl.bindTexture(gl.TEXTURE_2D, texture);
              gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, image);
              gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
              gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
              const texels = new Uint8Array(4 * image.width * image.height);
              gl.readPixels(0, 0, image.width, image.height, gl.RGBA, gl.UNSIGNED_BYTE, texels);
              return btoa(Array.from(texels, (byte) => String.fromCharCode(byte)).join(""));
            }""";

    private static Page page;

    @BeforeAll
    static void openBrowser() {
        page = Chromium.browser().newPage();
    }

    @AfterAll
    static void closeBrowser() {
        page.close();
    }

    @ParameterizedTest
    @MethodSource({"dev.diorama.material.ImageCase#pngs", "dev.diorama.material.ImageCase#jpegs"})
    void chromiumGetsTheSameTexels(ImageCase given) {
        Image image = Images.read(given.file, Limits.DEFAULT);
        ByteBuffer encoded = ByteBuffer.allocate(image.encoded().remaining()).put(image.encoded());

        Object texels = page.evaluate(READ_TEXELS, Base64.getEncoder().encodeToString(encoded.array()));

        assertThat(Base64.getDecoder().decode((String) texels)).isEqualTo(Images.decodeRgba(image));
    }
}
