package dev.diorama.render.egl;

import static org.lwjgl.egl.EGL10.EGL_EXTENSIONS;
import static org.lwjgl.egl.EXTDeviceDRM.EGL_DRM_DEVICE_FILE_EXT;
import static org.lwjgl.egl.EXTDeviceEnumeration.eglQueryDevicesEXT;
import static org.lwjgl.egl.EXTDeviceQuery.eglQueryDeviceStringEXT;

import dev.diorama.guard.Refusal;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.lwjgl.PointerBuffer;
import org.lwjgl.egl.EGL;
import org.lwjgl.egl.EGLCapabilities;
import org.lwjgl.system.MemoryStack;

/**
 * One of the devices that EGL lists.
 *
 * @param label what kind of device it is, for messages
 */
public record EglDevice(int index, long handle, boolean software, String label) {
    private static final int MOST_DEVICES = 64;

    /**
     * Makes a context on the chosen device current on this thread. With {@code auto}, contexts take the GPUs in turn, by their
     * {@code number}.
     *
     * @throws GlFailure if the machine has no driver for the choice
     * @throws IllegalArgumentException if the choice names no device that works
     */
    public static EglContext open(String choice, int number) {
        List<EglDevice> devices = list();
        if (devices.isEmpty()) {
            throw new GlFailure("EGL found no driver");
        }
        return switch (choice) {
            case "auto" -> openFirst(gpusFirst(devices, number));
            case "software" ->
                openFirst(devices.stream().filter(EglDevice::software).toList());
            default -> openByIndex(choice, devices);
        };
    }

    public static List<EglDevice> gpusFirst(List<EglDevice> devices, int turn) {
        List<EglDevice> ordered = new ArrayList<>(
                devices.stream().filter(device -> !device.software).toList());
        Collections.rotate(ordered, -turn);
        devices.stream().filter(EglDevice::software).forEach(ordered::add);
        return ordered;
    }

    private static EglContext openFirst(List<EglDevice> candidates) {
        List<String> failures = new ArrayList<>();
        for (EglDevice device : candidates) {
            try {
                return EglContext.open(device.handle);
            } catch (GlFailure failure) {
                failures.add("on device " + device + ", " + failure.getMessage());
            }
        }
        throw new GlFailure(failures.isEmpty() ? "EGL found no software driver" : String.join("; ", failures));
    }

    private static EglContext openByIndex(String choice, List<EglDevice> devices) {
        String problem = "there is no such device";
        for (EglDevice device : devices) {
            if (choice.equals(Integer.toString(device.index))) {
                try {
                    return EglContext.open(device.handle);
                } catch (GlFailure failure) {
                    problem = failure.getMessage();
                }
            }
        }
        throw new IllegalArgumentException("diorama.render.device is " + Refusal.quote(choice) + ", but " + problem
                + ". Use auto, software, or the index of one of these EGL devices: " + devices + ".");
    }

    private static List<EglDevice> list() {
        EGLCapabilities egl = EGL.getCapabilities();
        List<EglDevice> devices = new ArrayList<>();
        // With no driver installed, the library loads but lacks these functions.
        if (egl.eglQueryDevicesEXT == 0 || egl.eglQueryDeviceStringEXT == 0 || egl.eglGetPlatformDisplayEXT == 0) {
            return devices;
        }
        try (MemoryStack stack = MemoryStack.stackPush()) {
            PointerBuffer handles = stack.mallocPointer(MOST_DEVICES);
            IntBuffer count = stack.callocInt(1);
            if (eglQueryDevicesEXT(handles, count)) {
                for (int index = 0; index < count.get(0); index++) {
                    devices.add(describe(index, handles.get(index)));
                }
            }
        }
        return devices;
    }

    private static EglDevice describe(int index, long handle) {
        String extensions = Objects.requireNonNullElse(eglQueryDeviceStringEXT(handle, EGL_EXTENSIONS), "");
        if (extensions.contains("EGL_MESA_device_software")) {
            return new EglDevice(index, handle, true, "software");
        }
        String file = extensions.contains("EGL_EXT_device_drm")
                ? eglQueryDeviceStringEXT(handle, EGL_DRM_DEVICE_FILE_EXT)
                : null;
        return new EglDevice(index, handle, false, file == null ? "GPU" : "GPU at " + file);
    }

    @Override
    public String toString() {
        return index + " (" + label + ")";
    }
}
