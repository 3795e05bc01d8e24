package dev.diorama.web.wire.sensor;

import dev.diorama.json.JsonOutput;
import dev.diorama.query.scan.Scan;
import dev.diorama.scene.sensor.Lidar;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;

/** A lidar's sweep as arrays, with what is needed to read them. */
public final class ScanZip {
    private record Description(
            long revision,
            double time,
            int rows,
            int columns,
            List<Double> elevationsDeg,
            List<Double> azimuthDeg,
            double minRange,
            double maxRange,
            SensorPose pose,
            Map<Integer, String> nodes) {}

    private ScanZip() {}

    /** Closes the stream. The arrays are not compressed, which would take as long as the scan. */
    public static void write(Scan scan, long revision, double time, OutputStream out) throws IOException {
        Lidar lidar = scan.lidar();
        ArrayZip zip = new ArrayZip();
        zip.add("ranges.npy", false, file -> Npy.write(scan.ranges(), file, lidar.rows(), lidar.columns()));
        zip.add("ids.npy", false, file -> Npy.write(scan.numbers(), file, lidar.rows(), lidar.columns()));
        zip.add("points.npy", false, file -> Npy.write(scan.points(), file, lidar.rows(), lidar.columns(), 3));
        Description description = new Description(
                revision,
                time,
                lidar.rows(),
                lidar.columns(),
                lidar.elevationsDeg(),
                List.of(lidar.fromDeg(), lidar.toDeg()),
                lidar.minRange(),
                lidar.maxRange(),
                SensorPose.of(scan.pose()),
                ArrayZip.legend(scan.nodes()));
        zip.add("scan.json", true, file -> JsonOutput.write(description, file));
        zip.writeTo(out);
    }
}
