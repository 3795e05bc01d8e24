package dev.diorama.view.list;

import dev.diorama.geometry.math.Vec3;
import dev.diorama.scene.component.Light;
import org.jspecify.annotations.Nullable;

/**
 * A light placed in the world.
 *
 * @param node null for a default light
 * @param direction the unit direction in which the light travels
 */
public record ViewLight(@Nullable String node, Light light, Vec3 position, Vec3 direction) {}
