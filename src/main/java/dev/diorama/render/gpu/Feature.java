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
    LIT,
    MASK,
    BLEND,
    BACK_THEN_FRONT,
    /** It mirrors more or less than the usual 4%. */
    SPECULAR,
    CLEARCOAT,
    TRANSMISSION,
    ANISOTROPY,
    IRIDESCENCE,
    SHEEN,
    // Of the picture.
    CLIP,
    SHADOW,
    /** There are lights beside the main one. */
    LAMPS
}
