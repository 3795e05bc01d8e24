package dev.diorama.render.egl;

import static org.lwjgl.egl.EGL15.*;
import static org.lwjgl.egl.EXTPlatformBase.eglGetPlatformDisplayEXT;
import static org.lwjgl.egl.EXTPlatformDevice.EGL_PLATFORM_DEVICE_EXT;
import static org.lwjgl.opengl.ARBRobustness.glGetGraphicsResetStatusARB;
import static org.lwjgl.opengl.GL33C.GL_NO_ERROR;
import static org.lwjgl.opengl.GL33C.GL_RENDERER;
import static org.lwjgl.opengl.GL33C.glGetString;

import java.nio.IntBuffer;
import java.util.Objects;
import java.util.regex.Pattern;
import org.lwjgl.PointerBuffer;
import org.lwjgl.egl.EGL;
import org.lwjgl.opengl.GL;
import org.lwjgl.system.Configuration;
import org.lwjgl.system.MemoryStack;

/** An OpenGL 3.3 context with no surface, current on the thread that opened it. */
final class EglContext implements GlContext {
    /** Mesa falls back on these even for a device that is listed as hardware. */
    private static final Pattern SOFTWARE_DRIVERS = Pattern.compile("llvmpipe|softpipe|swrast|SwiftShader");

    static {
        // Left to itself, LWJGL would look for GL's functions in libGL, which needs X11.
        Configuration.OPENGL_EXPLICIT_INIT.set(true);
        GL.create(EGL.getFunctionProvider());
    }

    private final long display;
    private final long context;
    private final String name;
    private final boolean reportsResets;

    private EglContext(long display, long context) {
        this.display = display;
        this.context = context;
        this.reportsResets = GL.createCapabilities().GL_ARB_robustness;
        this.name = Objects.requireNonNullElse(glGetString(GL_RENDERER), "unknown");
    }

    static EglContext open(long device) {
        try (MemoryStack stack = MemoryStack.stackPush()) {
            long display = eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, device, stack.ints(EGL_NONE));
            require(
                    display != EGL_NO_DISPLAY && eglInitialize(display, stack.mallocInt(1), stack.mallocInt(1)),
                    "the driver did not start");
            require(eglBindAPI(EGL_OPENGL_API), "the driver has no OpenGL");
            long context = createContext(display, chooseConfig(display, stack), stack);
            require(context != EGL_NO_CONTEXT, "the driver has no OpenGL 3.3");
            if (!eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context)) {
                eglDestroyContext(display, context);
                throw new GlFailure("the driver cannot draw without a window");
            }
            return new EglContext(display, context);
        }
    }

    /**
     * Asks to be told of resets, where the driver offers that: Mesa's AMD driver ends a process that has not asked. The
     * attribute is EGL 1.5's and EGL_KHR_create_context's. That of EGL_EXT_create_context_robustness is for OpenGL ES only.
     */
    private static long createContext(long display, long config, MemoryStack stack) {
        IntBuffer attributes = stack.ints(
                EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY,
                EGL_LOSE_CONTEXT_ON_RESET,
                EGL_CONTEXT_MAJOR_VERSION,
                3,
                EGL_CONTEXT_MINOR_VERSION,
                3,
                EGL_CONTEXT_OPENGL_PROFILE_MASK,
                EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                EGL_NONE);
        long robust = eglCreateContext(display, config, EGL_NO_CONTEXT, attributes);
        return robust != EGL_NO_CONTEXT
                ? robust
                : eglCreateContext(display, config, EGL_NO_CONTEXT, attributes.position(2));
    }

    private static long chooseConfig(long display, MemoryStack stack) {
        // The default surface type is a window, which a headless device never offers.
        IntBuffer wanted = stack.ints(EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT, EGL_NONE);
        PointerBuffer config = stack.mallocPointer(1);
        IntBuffer count = stack.callocInt(1);
        require(eglChooseConfig(display, wanted, config, count) && count.get(0) > 0, "the driver has no OpenGL");
        return config.get(0);
    }

    private static void require(boolean succeeded, String problem) {
        if (!succeeded) {
            throw new GlFailure(problem + " (EGL error 0x" + Integer.toHexString(eglGetError()) + ")");
        }
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public boolean wasReset() {
        return reportsResets && glGetGraphicsResetStatusARB() != GL_NO_ERROR;
    }

    @Override
    public boolean isHardware() {
        return !SOFTWARE_DRIVERS.matcher(name).find();
    }

    /** The display stays initialised: EGL hands the same one to every context on the device. */
    @Override
    public void close() {
        GL.setCapabilities(null);
        eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(display, context);
        eglReleaseThread();
    }
}
