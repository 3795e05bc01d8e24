package dev.diorama.render.sensor;

import static org.lwjgl.opengl.GL33C.*;

import dev.diorama.render.egl.GlFailure;
import dev.diorama.render.gpu.Staging;
import dev.diorama.render.gpu.Tile;
import java.nio.ByteBuffer;
import java.util.EnumSet;
import java.util.Set;
import java.util.function.Consumer;

/** The framebuffer of the sensor pass. Nothing in it is blended. */
public final class SensorTarget {
    /** Those of sensor.frag. */
    enum Output {
        /** The bits of a depth, and the number of an instance. */
        VALUES(0, GL_RG32UI, GL_RG_INTEGER, GL_UNSIGNED_INT, 8),
        NORMALS(1, GL_RGBA32F, GL_RGBA, GL_FLOAT, 16),
        SLOPES(2, GL_RG32F, GL_RG, GL_FLOAT, 8);

        private final int location;
        private final int storage;
        private final int format;
        private final int type;
        private final int pixelBytes;

        Output(int location, int storage, int format, int type, int pixelBytes) {
            this.location = location;
            this.storage = storage;
            this.format = format;
            this.type = type;
            this.pixelBytes = pixelBytes;
        }
    }

    private final int framebuffer = glGenFramebuffers();
    private final int[] buffers = new int[Output.values().length];
    private final int depth = glGenRenderbuffers();

    /** An output gets its room when it is first wanted, and keeps it while the size stays. */
    private final Set<Output> stored = EnumSet.noneOf(Output.class);

    private int width;
    private int height;

    public SensorTarget() {
        glGenRenderbuffers(buffers);
    }

    void prepare(Tile largest, Set<Output> wantedOutputs) {
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        if (width != largest.width() || height != largest.height()) {
            width = largest.width();
            height = largest.height();
            stored.forEach(output -> store(buffers[output.location], output.storage, 0, 0));
            stored.clear();
            store(depth, GL_DEPTH_COMPONENT32F, width, height);
            glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, depth);
        }
        int[] outputs = new int[buffers.length];
        for (Output output : Output.values()) {
            int at = output.location;
            boolean wanted = wantedOutputs.contains(output);
            if (wanted && stored.add(output)) {
                store(buffers[at], output.storage, width, height);
            }
            glFramebufferRenderbuffer(
                    GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0 + at, GL_RENDERBUFFER, wanted ? buffers[at] : 0);
            outputs[at] = wanted ? GL_COLOR_ATTACHMENT0 + at : GL_NONE;
        }
        glDrawBuffers(outputs);
        glReadBuffer(GL_COLOR_ATTACHMENT0);
        GlFailure.check("making room for depths");
    }

    private static void store(int renderbuffer, int format, int columns, int rows) {
        glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
        glRenderbufferStorage(GL_RENDERBUFFER, format, columns, rows);
    }

    /** The other outputs mean something only where there is an instance. */
    void clear() {
        glDisable(GL_BLEND);
        glDepthMask(true);
        glClearBufferuiv(GL_COLOR, 0, new int[4]);
        glClear(GL_DEPTH_BUFFER_BIT);
    }

    /** The bytes are good only while {@code reader} runs. */
    void read(Output output, Tile area, Consumer<ByteBuffer> reader) {
        try (Staging staging = new Staging((long) area.width() * area.height() * output.pixelBytes)) {
            glReadBuffer(GL_COLOR_ATTACHMENT0 + output.location);
            glReadPixels(area.x(), area.y(), area.width(), area.height(), output.format, output.type, staging.bytes());
            reader.accept(staging.bytes());
        }
    }
}
