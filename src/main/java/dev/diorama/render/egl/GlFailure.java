package dev.diorama.render.egl;

import static org.lwjgl.opengl.GL33C.GL_NO_ERROR;
import static org.lwjgl.opengl.GL33C.GL_OUT_OF_MEMORY;
import static org.lwjgl.opengl.GL33C.glGetError;

import dev.diorama.guard.Refusal;

/** A failure of EGL or GL, after which the context is not to be trusted. Its message is a clause. */
public final class GlFailure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final boolean outOfMemory;

    public GlFailure(String clause) {
        this(clause, false);
    }

    private GlFailure(String clause, boolean outOfMemory) {
        super(clause);
        this.outOfMemory = outOfMemory;
    }

    /** Throws if GL has recorded an error; {@code work} is as in "storing a mesh". */
    public static void check(String work) {
        int error = glGetError();
        if (error == GL_OUT_OF_MEMORY) {
            throw new GlFailure("the device ran out of memory while " + work, true);
        }
        if (error != GL_NO_ERROR) {
            throw new GlFailure("GL reported error 0x" + Integer.toHexString(error) + " while " + work);
        }
    }

    public Refusal refusal() {
        return new Refusal(
                outOfMemory ? Refusal.Kind.TOO_LARGE : Refusal.Kind.UNAVAILABLE,
                "The picture could not be rendered: " + getMessage() + ".");
    }
}
