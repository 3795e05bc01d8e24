package dev.diorama.scene.sensor;

import dev.diorama.scene.component.ComponentType;
import java.util.List;

/**
 * A node's lidar, with +X forward and +Z up. Like a camera, it ignores scale.
 *
 * @param elevationsDeg one for each row of a scan
 * @param fromDeg the azimuth of the first column, anticlockwise from +X
 * @param toDeg the azimuth that a column after the last would have
 */
public record Lidar(
        List<Double> elevationsDeg, int columns, double fromDeg, double toDeg, double minRange, double maxRange) {
    public static final ComponentType<Lidar> TYPE = ComponentType.of("lidar");
    public static final int MOST_ROWS = 4096;
    public static final int MOST_COLUMNS = 65_536;

    public int rows() {
        return elevationsDeg.size();
    }

    public double azimuthDeg(int column) {
        return fromDeg + column * (toDeg - fromDeg) / columns;
    }
}
