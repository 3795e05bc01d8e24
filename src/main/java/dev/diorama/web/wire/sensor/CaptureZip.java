package dev.diorama.web.wire.sensor;

import dev.diorama.json.JsonOutput;
import dev.diorama.render.sensor.SensorImage;
import java.io.IOException;
import java.io.OutputStream;
import java.time.LocalDateTime;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Colour, depth and ids of one moment, as a zip that {@code numpy.load} also opens. */
public final class CaptureZip {
    private final byte[] colorPng;
    private final SensorImage image;
    private final CaptureJson description;

    public CaptureZip(byte[] colorPng, SensorImage image, CaptureJson description) {
        this.colorPng = colorPng;
        this.image = image;
        this.description = description;
    }

    /** Closes the stream. */
    public void writeTo(OutputStream out) throws IOException {
        try (ArrayZip zip = new ArrayZip(out)) {
            zip.begin("color.png", false).write(colorPng);
            Npy.write(image.depths(), zip.begin("depth.npy", true), image.height(), image.width());
            Npy.write(image.numbers(), zip.begin("ids.npy", true), image.height(), image.width());
            JsonOutput.write(description, zip.begin("capture.json", true));
        }
    }
}
