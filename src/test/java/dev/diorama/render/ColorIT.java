package dev.diorama.render;

import static dev.diorama.render.Studio.assertPixel;
import static dev.diorama.render.Studio.square;
import static dev.diorama.view.TestScene.at;
import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.geometry.math.UpAxis;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.geometry.mesh.MeshMode;
import dev.diorama.geometry.mesh.MeshSource;
import dev.diorama.guard.Limits;
import dev.diorama.material.Color;
import dev.diorama.material.Material.AlphaMode;
import dev.diorama.material.TestImages;
import dev.diorama.material.Texture;
import dev.diorama.material.Texture.Wrap;
import dev.diorama.material.image.Images;
import dev.diorama.render.gpu.Tile;
import dev.diorama.scene.component.Camera;
import dev.diorama.scene.component.Display;
import dev.diorama.view.TestScene;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Colour spaces, alpha and textures, on unlit surfaces, whose pixels can be worked out exactly. */
class ColorIT {
    private static final int RED = 0xFF0000FF;
    private static final int GREEN = 0x00FF00FF;

    @Test
    void unlitColorsAndBackgroundsAreNeitherExposedNorToneMapped() {
        Picture picture = new Studio()
                .display(new Display(UpAxis.Y, Color.ofHex("#fa8010"), Display.ToneMapping.NEUTRAL, 3))
                .add(at(-0.5, 0, 0), square(), Paint.unlit(Color.linear(0.5, 0.2, 0, 1)))
                .add(at(0.5, 0, 0), square(), Paint.unlit("#808080").glowing(Color.WHITE))
                .shoot();

        assertPixel(picture.at(25, 50), 188, 124, 0, 255);
        assertPixel(picture.at(75, 50), 128, 128, 128, 255);
        assertPixel(picture.at(50, 5), 250, 128, 16, 255);
    }

    @Test
    void aHalfCoveredPixelKeepsItsColorOnATransparentBackground() {
        Studio studio =
                new Studio().background(Color.TRANSPARENT).add(at(0.01, 0, 0), square(), Paint.unlit("#ffffff"));

        Picture smooth = studio.shoot();
        assertPixel(smooth.at(74, 50), 255, 255, 255, 255);
        assertPixel(smooth.at(75, 50), 255, 255, 255, 128);
        assertThat(smooth.at(76, 50).alpha()).isZero();
        assertThat(studio.shoot(Studio.FRONT, false).at(75, 50).alpha()).isIn(0, 255);
    }

    @Test
    void aFaintBackgroundComesOutAsItWasGiven() {
        Picture picture =
                new Studio().background(Color.linear(0.5, 0.2, 0, 0.02)).shoot();

        assertPixel(picture.center(), 188, 124, 0, 5);
    }

    @ParameterizedTest
    @CsvSource({"OPAQUE, 0.2, 255", "MASK, 0.4, 0", "MASK, 0.5, 255", "BLEND, 0.4, 102"})
    void theAlphaModeSaysWhatAlphaDoes(AlphaMode mode, double opacity, int alpha) {
        Picture picture = new Studio()
                .background(Color.TRANSPARENT)
                .add(square(), Paint.unlit("#ff0000").alpha(mode, opacity))
                .shoot();

        assertPixel(picture.center(), alpha == 0 ? 0 : 255, 0, 0, alpha);
    }

    @Test
    void blendedItemsLieOverOpaqueOnesFromFarToNear() {
        Picture picture = new Studio()
                .add(at(0, 0, 2), square(), Paint.unlit("#ff0000").alpha(AlphaMode.BLEND, 0.5))
                .add(at(0, 0, -1), square(), Paint.unlit("#ffffff").alpha(AlphaMode.BLEND, 0.5))
                .add(at(0, 0, 1), square(), Paint.unlit("#00ff00").alpha(AlphaMode.BLEND, 0.5))
                .add(square(), Paint.unlit("#0000ff"))
                .shoot();

        assertPixel(picture.center(), 128, 64, 64, 255);
    }

    @Test
    void theFarSideOfABlendedMeshIsDrawnBeforeItsNearSide() {
        MeshSource.Builder nearRedThenFarGreen = Studio.mesh(
                        MeshMode.TRIANGLES, -1, -1, 1, 1, -1, 1, 0, 1, 1, -1, -1, 0, 0, 1, 0, 1, -1, 0)
                .colors(new float[] {1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1});

        Picture picture = new Studio()
                .add(nearRedThenFarGreen, Paint.unlit("#ffffff").doubleSided().alpha(AlphaMode.BLEND, 0.5))
                .shoot();

        assertPixel(picture.center(), 128, 64, 0, 255);
    }

    @Test
    void aTextureIsSrgbWithItsFirstRowOnTopAndIsTinted() {
        Texture texture = texture(Wrap.CLAMP, true, 2, RED, GREEN, 0x808080FF, 0xFFFFFFFF);

        Picture picture = new Studio()
                .add(mapped(1), Paint.unlit(Color.linear(1, 1, 0.5, 1)).textured(texture))
                .shoot();

        assertPixel(picture.at(48, 48), 255, 0, 0, 255);
        assertPixel(picture.at(51, 48), 0, 255, 0, 255);
        assertPixel(picture.at(48, 51), 128, 128, 92, 255);
        assertPixel(picture.at(51, 51), 255, 255, 188, 255);
    }

    @ParameterizedTest
    @CsvSource({"REPEAT, RGRG", "CLAMP, RGGG", "MIRROR, RGGR"})
    void texturesWrapAsTheySay(Wrap wrap, String stripes) {
        Picture picture = new Studio()
                .add(mapped(2), Paint.unlit("#ffffff").textured(texture(wrap, true, 2, RED, GREEN)))
                .shoot();

        assertThat(IntStream.of(31, 44, 56, 69).mapToObj(x -> picture.at(x, 50).isRed() ? "R" : "G"))
                .containsExactly(stripes.split(""));
    }

    @Test
    void aShrunkenTextureIsAveragedInLinearLight() {
        Texture checks = texture(Wrap.REPEAT, true, 2, 0xFFFFFFFF, 0x000000FF, 0x000000FF, 0xFFFFFFFF);

        Picture picture = new Studio()
                .add(mapped(777), Paint.unlit("#ffffff").textured(checks))
                .shoot();

        assertThat(picture.patch(pixel -> pixel.isNear(188, 188, 188, 255, 2)).area())
                .isEqualTo(50 * 50);
    }

    @Test
    void aTextureIsLeftOutOnAMeshWithNoCoordinatesForIt() {
        Picture picture = new Studio()
                .add(square(), Paint.unlit("#ffffff").textured(texture(Wrap.REPEAT, false, 1, RED)))
                .shoot();

        assertPixel(picture.center(), 255, 255, 255, 255);
    }

    @Test
    void aPictureOfSeveralTilesHasEverythingInItsPlace() {
        int width = Tile.SIDE + 152;
        int height = Tile.SIDE + 52;
        // At 100 pixels a metre, this is centred on the corner where four tiles meet.
        Studio studio = new Studio()
                .add(
                        at((Tile.SIDE - width / 2.0) / 100, (Tile.SIDE - height / 2.0) / 100, 0),
                        square(),
                        Paint.unlit("#ff0000"));

        Picture picture = studio.shoot(
                TestScene.from(new Vec3(0, 0, 10), Vec3.ZERO, new Camera.Orthographic(height / 100.0), width, height),
                false);

        assertThat(picture.patch(Picture.Rgba::isRed)).isEqualTo(new Picture.Patch(100 * 100, Tile.SIDE, 52));
    }

    private static MeshSource.Builder mapped(float repeats) {
        return square().uvs(new float[] {0, 0, 0, repeats, repeats, repeats, repeats, 0});
    }

    private static Texture texture(Wrap wrap, boolean nearest, int width, int... pixels) {
        return Texture.of(Images.read(TestImages.png(width, pixels), Limits.DEFAULT), wrap, wrap, nearest);
    }
}
