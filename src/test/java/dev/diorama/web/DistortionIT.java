package dev.diorama.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.diorama.render.Picture;
import java.util.Arrays;
import java.util.List;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Holds what is seen through a lens to the formula in OpenCV's manual. */
class DistortionIT extends Scenario {
    private static final double FX = 210;
    private static final double FY = 190;
    private static final double CX = 154.3;
    private static final double CY = 125.8;
    private static final double[] BARREL = {-0.29, 0.08, 0.004, -0.003, -0.005};
    private static final double[] PINCUSHION = {0.26, -0.95, -0.005, 0.003, 1.16};

    private void camera(double[] distortion) {
        api.put(
                        path("cam"),
                        "{'camera':{'axes':'opencv','intrinsics':{'fx':%s,'fy':%s,'cx':%s,'cy':%s,'width':320,'height':240,'distortion':%s}}}"
                                .formatted(FX, FY, CX, CY, Arrays.toString(distortion)))
                .ok();
    }

    private static Vector2d projected(double[] d, Vector3d point) {
        double x = point.x / point.z;
        double y = point.y / point.z;
        double r2 = x * x + y * y;
        double radial = 1 + d[0] * r2 + d[1] * r2 * r2 + d[4] * r2 * r2 * r2;
        return new Vector2d(
                FX * (x * radial + 2 * d[2] * x * y + d[3] * (r2 + 2 * x * x)) + CX,
                FY * (y * radial + d[2] * (r2 + 2 * y * y) + 2 * d[3] * x * y) + CY);
    }

    /** The ray through a pixel, at a depth of 1. */
    private static Vector3d ray(double[] d, double u, double v) {
        Vector3d ray = new Vector3d(0, 0, 1);
        for (int step = 0; step < 60; step++) {
            Vector2d at = projected(d, ray);
            ray.add(0.5 * (u - at.x) / FX, 0.5 * (v - at.y) / FY, 0);
        }
        assertThat(projected(d, ray).distance(u, v)).isLessThan(1e-3);
        return ray;
    }

    private Capture capture(String query) {
        return new Capture(api.get(scene + "/capture?camera=cam&" + query));
    }

    /** Tiles of 0.4 m at a depth of 2, in turn red and black. Each one's id is its column and row. */
    private void chessboard() {
        create(array(
                16 * 16,
                i ->
                        "{'id':'%d,%d','mesh':{'shape':'plane','size':0.4},'eulerDeg':[-90,0,0],'position':[%s,%s,2],'material':{'unlit':true,'color':'%s'}}"
                                .formatted(
                                        i % 16 - 8,
                                        (i >> 4) - 8,
                                        (i % 16 - 7.5) * 0.4,
                                        ((i >> 4) - 7.5) * 0.4,
                                        (i + (i >> 4)) % 2 == 0 ? "#ff0000" : "#000000")));
    }

    @Test
    void everyPixelShowsATileThatTheFormulaPutsWithinHalfAPixelOfIt() {
        chessboard();
        for (double[] lens : List.of(BARREL, PINCUSHION)) {
            camera(lens);
            Capture capture = capture("antialias=false&outputs=color,ids,boxes");
            Picture color = Picture.of(capture.files.get("color.png"));
            Picture smooth =
                    Picture.of(api.get(scene + "/render.png?camera=cam").bytes());
            double worst = 0;
            for (int v = 0; v < 240; v++) {
                for (int u = v % 2; u < 320; u += 2) {
                    String[] tile = capture.node(u, v).split(",", -1);
                    int column = Integer.parseInt(tile[0]);
                    int row = Integer.parseInt(tile[1]);
                    Vector3d onTile = ray(lens, u, v).mul(2);
                    onTile.max(new Vector3d(0.4 * column, 0.4 * row, 2))
                            .min(new Vector3d(0.4 * column + 0.4, 0.4 * row + 0.4, 2));
                    worst = Math.max(worst, projected(lens, onTile).distance(u, v));
                    assertThat(color.at(u, v).red()).isEqualTo((column + row) % 2 == 0 ? 255 : 0);
                }
            }
            assertThat(worst).isLessThan(0.36);
            assertThat(smooth.psnr(color)).isBetween(22.0, 35.0);
            assertThat(capture.json.get("objects"))
                    .allMatch(object -> object.get("visibleFraction").doubleValue() == 1);
            assertNumbers(capture.json.at("/intrinsics/distortion"), lens);
        }
    }

    @Test
    void depthsAndNormalsAreThoseOfEachPixelsOwnRayAndNeverBetweenTwoSurfaces() {
        camera(BARREL);
        create(
                "[{'id':'slope','mesh':{'shape':'box','size':[400,400,0.0001]},'position':[0,0,6],'eulerDeg':[30,0,0]},"
                        + "{'id':'card','mesh':{'shape':'box','size':[0.7,0.7,0.0001]},'position':[0.5,0.3,1.00005],'eulerDeg':[0,0,20]}]");
        Vector3d facing = new Vector3d(0, 0, -1).rotateX(Math.toRadians(30));
        // The second is drawn in several tiles.
        for (int scale : new int[] {1, 3}) {
            Capture capture = capture("outputs=depth,ids,normals&width=" + 320 * scale);
            int onCard = 0;
            for (int v = 0; v < capture.height; v += scale) {
                for (int u = v % 3; u < capture.width; u += 4 * scale - 1) {
                    Vector3d point = ray(BARREL, (u + 0.5) / scale - 0.5, (v + 0.5) / scale - 0.5)
                            .mul(capture.depth(u, v));
                    boolean isCard = capture.node(u, v).equals("card");
                    onCard += isCard ? 1 : 0;
                    assertThat(isCard ? point.z - 1 : point.sub(0, 0, 6).dot(facing))
                            .isCloseTo(0, within(2e-4));
                    assertThat(capture.normal(u, v).distance(isCard ? new Vector3d(0, 0, -1) : facing))
                            .isLessThan(1e-4);
                }
            }
            assertThat(onCard).isGreaterThan(2000);
        }
    }

    @Test
    void picksAndLabelsGoThroughTheLens() {
        chessboard();
        camera(BARREL);
        for (int[] pixel : new int[][] {{0, 0}, {319, 5}, {160, 120}, {40, 239}}) {
            JsonNode hit = api.get(scene + "/pick?camera=cam&x=" + pixel[0] + "&y=" + pixel[1])
                    .json()
                    .at("/hits/0");
            assertThat(projected(BARREL, new Vector3d(Answer.numbers(hit.get("point"))))
                            .distance(pixel[0], pixel[1]))
                    .isLessThan(1e-6);
        }

        Picture plain = Picture.of(api.get(scene + "/render.png?camera=cam").bytes());
        // The second is in the pinhole picture, but the lens shows it above the top edge.
        create("[{'id':'in','label':'x','position':[-1.4,0.9,2]},{'id':'out','label':'x','position':[0,-1.65,2]}]");
        assertThat(api.get(scene + "/draw-list?camera=cam").json().get("labels").findValuesAsString("node"))
                .containsExactly("in");
        Picture labelled = Picture.of(api.get(scene + "/render.png?camera=cam").bytes());
        Vector2d tip = projected(BARREL, new Vector3d(-1.4, 0.9, 2));
        int x = (int) Math.round(tip.x);
        int y = (int) Math.round(tip.y);
        assertThat(labelled.at(x, y - 2)).isNotEqualTo(plain.at(x, y - 2));
        assertThat(labelled.at(x, y + 2)).isEqualTo(plain.at(x, y + 2));
        assertThat(labelled.at(x + 5, y - 2)).isEqualTo(plain.at(x + 5, y - 2));
    }

    @Test
    void whereThePolynomialHasTurnedBackNothingShows() {
        chessboard();
        camera(new double[] {-0.4, 0, 0, 0, 0});
        Capture capture = capture("background=0000ff");
        Picture color = Picture.of(capture.files.get("color.png"));
        // It shows nothing further than 0.61 from the axis.
        assertThat(capture.node(154 + 120, 126)).isNotNull();
        assertThat(capture.node(154 + 130, 126)).isNull();
        assertThat(capture.depth(0, 0)).isZero();
        assertThat(color.at(0, 0).blue()).isEqualTo(255);
        assertThat(api.get(scene + "/pick?camera=cam&x=0&y=0").json().get("hits"))
                .isEmpty();
    }

    @Test
    void zerosChangeNothingAndAPatchKeepsOrRemovesTheCoefficients() {
        chessboard();
        camera(new double[5]);
        byte[] zeros = api.get(scene + "/render.jpg?camera=cam").bytes();
        patch("cam", "{'camera':{'intrinsics':{'distortion':[0.1,0,0,0,0]}}}").ok();
        patch("cam", "{'camera':{'intrinsics':{'fx':210}}}").ok();
        assertNumbers(node("cam").at("/camera/intrinsics/distortion"), 0.1, 0, 0, 0, 0);
        assertThat(api.get(scene + "/render.jpg?camera=cam").bytes()).isNotEqualTo(zeros);
        patch("cam", "{'camera':{'intrinsics':{'distortion':null}}}").ok();
        assertThat(api.get(scene + "/render.jpg?camera=cam").bytes()).isEqualTo(zeros);

        patch("cam", "{'camera':{'intrinsics':{'distortion':[0,0,0,0]}}}")
                .refused(422, "/camera/intrinsics/distortion", "k1, k2, p1, p2, k3");
        for (String wild : List.of("[1e30,0,0,0,0]", "[0,0,1e9,0,0]", "[-1e30,1e30,0,0,-1e30]")) {
            patch("cam", "{'camera':{'intrinsics':{'distortion':" + wild + "}}}")
                    .refused(422, "/camera/intrinsics", "too strong");
        }
    }
}
