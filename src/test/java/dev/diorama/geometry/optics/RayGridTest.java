package dev.diorama.geometry.optics;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.geometry.math.Slabs;
import java.util.Arrays;
import java.util.Random;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;

class RayGridTest {
    @Test
    void everyRayThatMeetsABoxIsVisitedOnceAndFewOthersAre() {
        Random random = new Random(3);
        double[] direction = new double[3];
        Slabs slabs = new Slabs();
        int met = 0;
        int visited = 0;
        for (int turn = 0; turn < 1500; turn++) {
            // Whole coordinates and round angles put rays on the edges of boxes, and boxes on the axes.
            double[] elevations =
                    random.ints(8, -6, 7).mapToDouble(step -> 15 * step).toArray();
            double[] azimuths =
                    random.ints(40, -48, 48).mapToDouble(step -> 15 * step).toArray();
            double[] box = new double[6];
            for (int axis = 0; axis < 3; axis++) {
                box[axis] = random.nextInt(-5, 4);
                box[axis + 3] = box[axis] + random.nextInt(4);
            }
            RayGrid grid = new RayGrid(elevations, azimuths);
            int[][] visits = new int[8][40];
            grid.forEachInto(box, (row, column) -> visits[row][column]++);
            for (int ray = 0; ray < 8 * 40; ray++) {
                grid.direction(ray / 40, ray % 40, direction);
                slabs.aim(0, 0, 0, direction[0], direction[1], direction[2], 0);
                int meets = Double.isNaN(slabs.entry(box, 0, 1e-6, 100)) ? 0 : 1;
                int count = visits[ray / 40][ray % 40];
                if (count < meets || count > 1) {
                    Assertions.fail("%d visits of %s into %s", count, Arrays.toString(direction), Arrays.toString(box));
                }
                met += meets;
                visited += count;
            }
        }
        assertThat(visited).isBetween(10_000, 3 * met);
    }
}
