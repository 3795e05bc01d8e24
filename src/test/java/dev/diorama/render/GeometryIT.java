package dev.diorama.render;

import static dev.diorama.render.Studio.assertPixel;
import static dev.diorama.render.Studio.mesh;
import static dev.diorama.render.Studio.scaled;
import static dev.diorama.render.Studio.shape;
import static dev.diorama.render.Studio.square;
import static dev.diorama.view.TestScene.at;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.diorama.geometry.math.Pose;
import dev.diorama.geometry.math.Quat;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.geometry.mesh.MeshMode;
import dev.diorama.geometry.mesh.MeshSource;
import dev.diorama.geometry.mesh.SizedMesh;
import dev.diorama.geometry.shape.ShapeKind;
import dev.diorama.render.Picture.Patch;
import dev.diorama.render.Picture.Rgba;
import dev.diorama.scene.component.Camera;
import dev.diorama.view.TestScene;
import dev.diorama.view.camera.ViewRequest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Where things land in the picture, and which way their surfaces face. */
class GeometryIT {
    private static final Paint GREY = Paint.lit("#aaaaaa");
    private static final Paint RED = Paint.unlit("#ff0000");

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aMirroredInstanceShowsAndIsLitLikeAPlainOne(boolean flat) {
        MeshSource.Builder triangle =
                mesh(MeshMode.TRIANGLES, 0.1, -1, 0, 1, -1, 0, 0.1, 1, 0).flat(flat);

        Picture picture = new Studio()
                .add(triangle, GREY)
                .add(scaled(-1, 1, 1), triangle, GREY)
                .shoot();

        assertThat(picture.at(60, 70).red()).isGreaterThan(100);
        assertThat(picture.at(39, 70)).isEqualTo(picture.at(60, 70));
    }

    @Test
    void aBackFaceShowsOnlyIfDoubleSidedAndIsThenLitLikeAFront() {
        Pose turned = new Pose.Trs(Vec3.ZERO, new Quat(0, 1, 0, 0), Vec3.ONE);
        Rgba front = new Studio().add(square(), GREY).shoot().center();

        assertPixel(new Studio().add(turned, square(), GREY).shoot().center(), 0, 0, 0, 255);
        assertThat(new Studio()
                        .add(turned, square(), Paint.lit("#aaaaaa").doubleSided())
                        .shoot()
                        .center())
                .isEqualTo(front);
    }

    @Test
    void aStretchedInstanceIsLitLikeAStretchedMesh() {
        SizedMesh sphere = SizedMesh.of(shape(ShapeKind.SPHERE).baked());
        SizedMesh baked = SizedMesh.of(new SizedMesh(sphere.mesh(), new Vec3(2, 0.5, 1)).baked());

        Picture instance = new Studio().add(scaled(2, 0.5, 1), sphere, GREY).shoot();

        assertThat(instance.psnr(new Studio().add(Pose.IDENTITY, baked, GREY).shoot()))
                .isGreaterThan(55);
    }

    @Test
    void aBoxFlattenedToNothingIsLitLikeASquareAndOneShrunkToNothingIsGone() {
        Picture flattened =
                new Studio().add(scaled(1, 1, 0), shape(ShapeKind.BOX), GREY).shoot();
        Picture shrunk =
                new Studio().add(scaled(0, 0, 0), shape(ShapeKind.BOX), GREY).shoot();

        assertThat(flattened.psnr(new Studio().add(square(), GREY).shoot())).isGreaterThan(55);
        assertThat(shrunk.psnr(new Studio().shoot())).isInfinite();
    }

    @ParameterizedTest
    @ValueSource(doubles = {1e-9, 1e15})
    void theSizeOfTheWorldMakesNoDifference(double size) {
        assertThat(framedSphere(size).psnr(framedSphere(1))).isGreaterThan(50);
    }

    @Test
    void mapCoordinatesInAMatrixOrInAMeshLandOnTheRightPixel() {
        double x = 500_000;
        double y = 6_200_000.2;
        Picture picture = new Studio()
                .add(
                        new Pose.Trs(new Vec3(x, y - 0.1, 0), Quat.IDENTITY, new Vec3(0.02, 0.02, 0.02)),
                        shape(ShapeKind.BOX),
                        RED)
                .add(
                        mesh(
                                MeshMode.TRIANGLE_STRIP,
                                x - 0.01,
                                y - 0.01,
                                0,
                                x + 0.01,
                                y - 0.01,
                                0,
                                x - 0.01,
                                y + 0.01,
                                0,
                                x + 0.01,
                                y + 0.01,
                                0),
                        Paint.unlit("#00ff00"))
                .shoot(
                        TestScene.from(new Vec3(x, y, 10), new Vec3(x, y, 0), new Camera.Orthographic(1), 100, 1000),
                        true);

        assertThat(picture.patch(Rgba::isGreen)).isEqualTo(new Patch(400, 50, 500));
        assertThat(picture.patch(Rgba::isRed)).isEqualTo(new Patch(400, 50, 600));
    }

    @Test
    void aPointIsASquareOfItsSizeAtAnyDistance() {
        for (double distance : new double[] {1, 1000}) {
            Picture picture = new Studio()
                    .add(
                            mesh(MeshMode.POINTS, 0, 0, -distance),
                            Paint.lit("#ff0000").pixels(10))
                    .shoot(perspective(), true);

            assertThat(picture.patch(pixel -> pixel.isNear(255, 0, 0, 255, 0))).isEqualTo(new Patch(100, 50, 50));
        }
    }

    @Test
    void aLineHasItsWidthAndRoundEnds() {
        Picture picture = new Studio()
                .add(
                        mesh(MeshMode.LINES, -0.4, -0.3, 0, 0.4, 0.3, 0),
                        Paint.unlit("#ff0000").pixels(20))
                .shoot(Studio.FRONT, false);

        assertThat((double) picture.patch(Rgba::isRed).area()).isCloseTo(50 * 20 + Math.PI * 100, within(25.0));
    }

    @Test
    void aLineThatRunsPastTheEyeKeepsItsWidth() {
        Picture picture = new Studio()
                .add(
                        mesh(MeshMode.LINES, 0, -1, -1000, 0, -1, 1000),
                        Paint.unlit("#ff0000").pixels(6))
                .shoot(perspective(), true);

        for (int row : new int[] {55, 75, 99}) {
            assertPixel(picture.at(46, row), 0, 0, 0, 255);
            assertPixel(picture.at(47, row), 255, 0, 0, 255);
            assertPixel(picture.at(52, row), 255, 0, 0, 255);
            assertPixel(picture.at(53, row), 0, 0, 0, 255);
        }
        assertPixel(picture.at(50, 40), 0, 0, 0, 255);
    }

    @Test
    void aLineShowsOnASurfaceThatItLiesOnButNotThroughOne() {
        Picture picture = new Studio()
                .add(at(-0.5, 0, 0), square(), GREY)
                .add(at(0.5, 0, 0.2), square(), GREY)
                .add(
                        mesh(MeshMode.LINES, -1, 0, 0, 1, 0, 0),
                        Paint.unlit("#ff0000").pixels(2))
                .shoot();

        assertThat(picture.patch(Rgba::isRed)).isEqualTo(new Patch(100, 25, 50));
    }

    @Test
    void everyPointOfALargeCloudIsDrawnInItsOwnColor() {
        double[] positions = new double[3 * 100 * 100];
        float[] colors = new float[4 * 100 * 100];
        for (int i = 0; i < 100 * 100; i++) {
            int row = i / 100;
            positions[3 * i] = (i % 100 - 49.5) / 50;
            positions[3 * i + 1] = (49.5 - row) / 50;
            colors[4 * i + (row < 70 ? 0 : 1)] = 1;
            colors[4 * i + 3] = 1;
        }

        Picture picture = new Studio()
                .add(mesh(MeshMode.POINTS, positions).colors(colors), Paint.unlit("#ffffff"))
                .shoot();

        assertThat(picture.patch(Rgba::isRed)).isEqualTo(new Patch(7000, 50, 35));
        assertThat(picture.patch(Rgba::isGreen)).isEqualTo(new Patch(3000, 50, 85));
    }

    @Test
    void aWireframeShowsEdgesAndNoFaces() {
        Picture picture = new Studio()
                .add(square(), Paint.lit("#ff0000").wireframe().pixels(2))
                .shoot();

        assertPixel(picture.at(25, 40), 255, 0, 0, 255);
        assertPixel(picture.at(50, 50), 255, 0, 0, 255);
        assertPixel(picture.at(60, 40), 0, 0, 0, 255);
    }

    private static Picture framedSphere(double size) {
        return new Studio()
                .add(scaled(size, size, size), shape(ShapeKind.SPHERE), GREY)
                .shoot(TestScene.framed(100, 100), true);
    }

    private static ViewRequest perspective() {
        return TestScene.from(Vec3.ZERO, new Vec3(0, 0, -1), Camera.Perspective.DEFAULT, 100, 100);
    }
}
