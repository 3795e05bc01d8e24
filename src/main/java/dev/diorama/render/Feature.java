package dev.diorama.render;

/** What makes one variant of the shaders differ from another. The names are macros in the GLSL. */
enum Feature {
    POINTS,
    LINES,
    LIT,
    NORMALS,
    COLORS,
    TEXTURE,
    DOUBLE_SIDED,
    MASK,
    BLEND,
    BACK_THEN_FRONT
}
