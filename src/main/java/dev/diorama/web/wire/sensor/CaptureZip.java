package dev.diorama.web.wire.sensor;

import dev.diorama.json.JsonOutput;
import dev.diorama.render.sensor.SensorImage;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.FloatBuffer;
import org.jspecify.annotations.Nullable;

/** The outputs of one moment, as a zip. */
public final class CaptureZip {
    private final CaptureInput wanted;
    private final byte @Nullable [] colorPng;
    private final @Nullable SensorImage image;
    private final CaptureJson description;

    /** What is not {@code wanted} may be null. */
    public CaptureZip(
            CaptureInput wanted, byte @Nullable [] colorPng, @Nullable SensorImage image, CaptureJson description) {
        this.wanted = wanted;
        this.colorPng = colorPng;
        this.image = image;
        this.description = description;
    }

    /** Closes the stream. */
    public void writeTo(OutputStream out) throws IOException {
        try (ArrayZip zip = new ArrayZip(out)) {
            if (colorPng != null) {
                zip.begin("color.png", false).write(colorPng);
            }
            if (image != null) {
                writeArrays(image, zip);
            }
            JsonOutput.write(description, zip.begin("capture.json", true));
        }
    }

    private void writeArrays(SensorImage sensed, ArrayZip zip) throws IOException {
        if (wanted.has(CaptureInput.Output.DEPTH)) {
            Npy.write(sensed.depths(), zip.begin("depth.npy", true), sensed.height(), sensed.width());
        }
        if (wanted.has(CaptureInput.Output.IDS)) {
            Npy.write(sensed.numbers(), zip.begin("ids.npy", true), sensed.height(), sensed.width());
        }
        FloatBuffer normals = sensed.normals();
        if (normals != null) {
            Npy.write(normals, zip.begin("normals.npy", true), sensed.height(), sensed.width(), 3);
        }
    }
}
