package dev.diorama.web.wire.sensor;

import dev.diorama.json.JsonOutput;
import dev.diorama.render.pass.Pixels;
import dev.diorama.render.sensor.SensorImage;
import java.nio.FloatBuffer;
import org.jspecify.annotations.Nullable;

/** The outputs of one moment, as a zip. */
public final class CaptureZip {
    private CaptureZip() {}

    /** What is not {@code wanted} may be null. */
    public static ArrayZip of(
            CaptureInput wanted, @Nullable Pixels color, @Nullable SensorImage image, CaptureJson description) {
        ArrayZip zip = new ArrayZip();
        if (color != null && wanted.colorFormat() == CaptureInput.ColorFormat.PNG) {
            byte[] png = color.png();
            zip.add("color.png", false, file -> file.write(png));
        } else if (color != null) {
            zip.add("color.npy", wanted.compress(), file -> Npy.write(color, file));
        }
        if (image != null) {
            addArrays(wanted, image, zip);
        }
        zip.add("capture.json", wanted.compress(), file -> JsonOutput.write(description, file));
        return zip;
    }

    private static void addArrays(CaptureInput wanted, SensorImage image, ArrayZip zip) {
        int height = image.height();
        int width = image.width();
        if (wanted.has(CaptureInput.Output.DEPTH)) {
            zip.add("depth.npy", wanted.compress(), file -> Npy.write(image.depths(), file, height, width));
        }
        if (wanted.has(CaptureInput.Output.IDS)) {
            zip.add("ids.npy", wanted.compress(), file -> Npy.write(image.numbers(), file, height, width));
        }
        FloatBuffer normals = image.normals();
        if (normals != null) {
            zip.add("normals.npy", wanted.compress(), file -> Npy.write(normals, file, height, width, 3));
        }
    }
}
