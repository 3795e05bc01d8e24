package dev.diorama.render.gpu;

/** What makes one variant of the shaders differ from another. The names are macros in the GLSL. */
public enum Feature {
    // Of the mesh.
    POINTS,
    LINES,
    PARTICLES,
    DEFORMED,
    NORMALS,
    TANGENTS,
    COLORS,
    UVS,
    SECOND_UVS,
    // Of the material.
    /** It is for a tiled cloud, whose points grow to close their surfaces. */
    SPLATS,

    LIT,
    MASK,
    BLEND,
    /** It is blended or transmissive, and so is drawn layer by layer. */
    LAYERED,
    /** It mirrors more or less than the usual 4%. */
    SPECULAR,
    CLEARCOAT,
    TRANSMISSION,
    ANISOTROPY,
    IRIDESCENCE,
    SHEEN,
    // Of the sensor pass: what it writes beside depth and ids.
    SENSED_NORMALS,
    SENSED_SLOPES,
    // Of the picture.
    CLIP,
    /** The shader writes the depth; see depth.glsl. */
    EXACT_DEPTH,
    /** The device's clip space has depths from 0 to 1. */
    CLIP_CONTROL,
    SUN_SHADOW,
    /** The main light has more than one shadow map. */
    CASCADES,
    /** There are lights beside the main one. */
    LAMPS,
    /** The lights are more than one group of lamps.glsl. */
    MANY_LAMPS,
    LAMP_SHADOWS,
    /** Some light does not reach some item. */
    SCOPES
}
