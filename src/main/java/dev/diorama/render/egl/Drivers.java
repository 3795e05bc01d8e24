package dev.diorama.render.egl;

import org.jspecify.annotations.Nullable;

/** Tells drivers apart by the name that GL gives for the renderer. */
public final class Drivers {
    private Drivers() {}

    /** Mesa's software driver. */
    public static boolean isLlvmpipe(@Nullable String renderer) {
        return renderer != null && renderer.contains("llvmpipe");
    }
}
