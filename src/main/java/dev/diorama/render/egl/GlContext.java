package dev.diorama.render.egl;

/** An OpenGL context, current on the thread that opened it. */
public interface GlContext extends AutoCloseable {
    /** The driver's name for the device. */
    String name();

    boolean isHardware();

    /** Whether the device was reset, which loses all that the context held. A driver may say so only once. */
    boolean wasReset();

    @Override
    void close();
}
