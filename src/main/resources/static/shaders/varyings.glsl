// What the vertex shaders hand to the fragment shader. Each stage defines VARYING as `out` or `in`.

flat VARYING vec4 vTint;
// Emissive colour, and the alpha cutoff.
flat VARYING vec4 vGlow;

#ifdef LIT
flat VARYING vec2 vMetallicRoughness;
VARYING vec3 vPosition;
#endif
#ifdef NORMALS
VARYING vec3 vNormal;
#endif
#ifdef COLORS
VARYING vec4 vColor;
#endif
#ifdef TEXTURE
VARYING vec2 vUv;
#endif
#ifdef BACK_THEN_FRONT
flat VARYING int vFrontPass;
#endif
#ifdef LINES
// Distances before the start, past the end and from the axis, in radii. All are multiplied by the fourth, clip w,
// which undoes perspective interpolation.
VARYING vec4 vStroke;
#endif
