package dev.diorama.web.wire.view;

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
    /** Equal captures are equal bytes, as their ETag says. */
    private static final LocalDateTime FIXED_TIME = LocalDateTime.of(2000, 1, 1, 0, 0);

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
        try (ZipOutputStream zip = new ZipOutputStream(out)) {
            begin(zip, "color.png", Deflater.NO_COMPRESSION);
            zip.write(colorPng);
            begin(zip, "depth.npy", Deflater.BEST_SPEED);
            Npy.write(image.depths(), image.height(), image.width(), zip);
            begin(zip, "ids.npy", Deflater.BEST_SPEED);
            Npy.write(image.numbers(), image.height(), image.width(), zip);
            begin(zip, "capture.json", Deflater.BEST_SPEED);
            JsonOutput.write(description, zip);
        }
    }

    private static void begin(ZipOutputStream zip, String name, int level) throws IOException {
        ZipEntry entry = new ZipEntry(name);
        entry.setTimeLocal(FIXED_TIME);
        zip.putNextEntry(entry);
        zip.setLevel(level);
    }
}
