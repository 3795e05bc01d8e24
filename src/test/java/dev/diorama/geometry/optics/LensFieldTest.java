package dev.diorama.geometry.optics;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.joml.Vector2d;
import org.junit.jupiter.api.Test;

class LensFieldTest {
    @Test
    void everyRayWithinTheReachIsFoundAgainFromAnyGuessAndLiesWithinTheEdges() {
        Random random = new Random(5);
        int inPicture = 0;
        for (int turn = 0; turn < 400; turn++) {
            Distortion lens = new Distortion(
                    random.nextGaussian(0, 0.4),
                    random.nextGaussian(0, 0.3),
                    random.nextGaussian(0, 0.02),
                    random.nextGaussian(0, 0.02),
                    random.nextGaussian(0, 0.2));
            double left = random.nextDouble(-1, 0);
            double top = random.nextDouble(-0.8, 0);
            LensField field = LensField.of(lens, new LensField.Edges(left, left + 1.2, top, top + 0.9));
            for (int i = 0; i < 200; i++) {
                double angle = random.nextDouble(2 * Math.PI);
                Vector2d ray = new Vector2d(Math.cos(angle), Math.sin(angle))
                        .mul(field.reach() * Math.sqrt(random.nextDouble()));
                Vector2d shown = lens.apply(new Vector2d(ray));
                Vector2d found = new Vector2d(random.nextGaussian(), random.nextGaussian());

                assertThat(field.undistort(shown.x, shown.y, found))
                        .as("%s at %s", lens, ray)
                        .isTrue();
                assertThat(found.distance(ray)).isLessThan(1e-7);
                if (shown.x >= left && shown.x <= left + 1.2 && shown.y >= top && shown.y <= top + 0.9) {
                    inPicture++;
                    assertThat(ray.x)
                            .isBetween(field.edges().left(), field.edges().right());
                    assertThat(ray.y)
                            .isBetween(field.edges().top(), field.edges().bottom());
                }
            }
        }
        assertThat(inPicture).isGreaterThan(20_000);
    }
}
