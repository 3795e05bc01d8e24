package dev.diorama.render;

import org.jspecify.annotations.Nullable;

/**
 * Whether pictures can be drawn, and by what.
 *
 * @param name the driver's name for the device, if one is available
 * @param problem why none is available, and what to install
 */
public record RendererStatus(
        boolean available,
        @Nullable String name,
        boolean hardware,
        @Nullable String problem) {}
