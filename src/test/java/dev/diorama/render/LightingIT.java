package dev.diorama.render;

import static dev.diorama.render.Studio.assertPixel;
import static dev.diorama.render.Studio.scaled;
import static dev.diorama.render.Studio.shape;
import static dev.diorama.render.Studio.square;
import static dev.diorama.view.TestScene.at;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.diorama.geometry.math.Pose;
import dev.diorama.geometry.math.UpAxis;
import dev.diorama.geometry.shape.ShapeKind;
import dev.diorama.material.Color;
import dev.diorama.scene.component.Display;
import dev.diorama.scene.component.Display.ToneMapping;
import dev.diorama.scene.component.Light;
import dev.diorama.view.TestScene;
import org.junit.jupiter.api.Test;

class LightingIT {
    /** What a rough white dielectric sends back along its normal, for each lux that arrives along it. */
    private static final double RETURNED = 0.96 / Math.PI + 0.04 / (4 * Math.PI);

    @Test
    void aDirectionalLightIsInLux() {
        assertThat(lightAdded(directional(2), 50)).isCloseTo(2 * RETURNED, within(0.01));
    }

    @Test
    void aPointLightFallsOffWithTheSquareOfItsDistanceAndEndsAtItsRange() {
        assertThat(lightAdded(point(null), 50)).isCloseTo(8 / 4.0 * RETURNED, within(0.01));
        assertThat(lightAdded(point(2.5), 50)).isCloseTo(8 / 4.0 * RETURNED * (1 - Math.pow(2 / 2.5, 4)), within(0.01));
        assertThat(lightAdded(point(1.9), 50)).isZero();
    }

    @Test
    void aSpotLightFadesBetweenItsTwoAngles() {
        Light spot = new Light(Light.Type.SPOT, Color.WHITE, 8, null, 5, 20);

        assertThat(lightAdded(spot, 55)).isCloseTo(lightAdded(point(null), 55), within(0.01));
        assertThat(lightAdded(spot, 73)).isStrictlyBetween(0.05, lightAdded(point(null), 73) / 2);
        assertThat(lightAdded(spot, 88)).isZero();
    }

    @Test
    void exposureScalesLightAndToneMappingKeepsBrightColorsFromClipping() {
        assertPixel(glow(ToneMapping.NONE, 0.25), 255, 188, 137, 255);
        assertPixel(glow(ToneMapping.NONE, 1), 255, 255, 255, 255);
        // By the Khronos formula, (4, 2, 1) becomes (0.983, 0.637, 0.464).
        assertPixel(glow(ToneMapping.NEUTRAL, 1), 253, 209, 181, 255);
    }

    @Test
    void theDefaultLightingTellsTheFacesOfABoxApart() {
        Picture picture = new Studio()
                .add(Pose.IDENTITY, shape(ShapeKind.BOX), Paint.lit("#cccccc"))
                .shoot(TestScene.framed(100, 100), true);

        int top = picture.at(50, 28).red();
        int front = picture.at(35, 55).red();
        int side = picture.at(72, 55).red();
        assertThat(top).isBetween(front + 15, 240);
        assertThat(front).isGreaterThan(side + 15);
        assertThat(side).isGreaterThan(100);
    }

    @Test
    void aMirrorShowsTheSkyAboveTheGround() {
        Picture picture = new Studio()
                .add(
                        scaled(2, 2, 2),
                        shape(ShapeKind.SPHERE),
                        Paint.lit("#ffffff").metal(0))
                .shoot();

        assertThat(picture.at(50, 56).red()).isGreaterThan(40);
        assertThat(picture.at(50, 44).red()).isGreaterThan(picture.at(50, 56).red() + 60);
    }

    @Test
    void skyAndDefaultLightsTurnWithTheUpAxis() {
        assertThat(metalBox(UpAxis.Z).psnr(metalBox(UpAxis.Y))).isGreaterThan(50);
    }

    private static Picture metalBox(UpAxis up) {
        return new Studio()
                .display(new Display(up, Color.BLACK, ToneMapping.NEUTRAL, 1))
                .add(Pose.IDENTITY, shape(ShapeKind.BOX), Paint.lit("#ffc356").metal(0.4))
                .shoot(TestScene.framed(100, 100), true);
    }

    private static Picture.Rgba glow(ToneMapping toneMapping, double exposure) {
        Studio studio = new Studio()
                .display(new Display(UpAxis.Y, Color.BLACK, toneMapping, exposure))
                .add(square(), Paint.lit("#000000").metal(1).glowing(Color.linear(4, 2, 1, 1)));
        studio.scene.addLight(Pose.IDENTITY, directional(0));
        return studio.shoot().center();
    }

    private static Light directional(double lux) {
        return new Light(Light.Type.DIRECTIONAL, Color.WHITE, lux, null, 0, 0);
    }

    private static Light point(Double range) {
        return new Light(Light.Type.POINT, Color.WHITE, 8, range, 0, 0);
    }

    /** What a light 2 m before a white wall adds to the sky's light, in a column of the picture. */
    private static double lightAdded(Light light, int column) {
        return wall(light, column) - wall(directional(0), column);
    }

    private static double wall(Light light, int column) {
        Studio studio = new Studio()
                .display(new Display(UpAxis.Y, Color.BLACK, ToneMapping.NONE, 1))
                .add(scaled(2, 2, 1), square(), Paint.lit("#ffffff"));
        studio.scene.addLight(at(0, 0, 2), light);
        return Color.ofHex("#%02x0000".formatted(studio.shoot().at(column, 50).red()))
                .red();
    }
}
