package dev.diorama.render.gpu;

/**
 * One way to draw items. All share the vertex shaders, and each has a fragment shader that starts from fragment.glsl.
 * The GLSL has a macro for the pass, such as {@code SHADOW_PASS}.
 */
public enum Pass {
    SURFACE("surface.frag"),
    /** The depths of one layer of blended surfaces. */
    PEEL("peel.frag"),
    SHADOW("shadow.frag"),
    /** Depth and ids. Only the server has it. */
    SENSOR("sensor.frag"),
    /** The fragments of dense items. Only the server has it, and it has no vertices of items. */
    DENSE("dense-shade.frag");

    final String fragmentShader;

    Pass(String fragmentShader) {
        this.fragmentShader = fragmentShader;
    }
}
