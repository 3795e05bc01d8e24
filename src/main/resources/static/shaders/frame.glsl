// What is the same for every item of a picture. FrameUniforms.java and frame-uniforms.js fill this block.
//
// Positions have the world's axes and are relative to an anchor: the eye, or in an orthographic view the target.
// Floats are then most precise where it shows, however far the scene lies from the world's origin.

layout(std140) uniform Frame {
    // To clip space, with reversed depth: z / w is 1 at the near plane and 0 at the far one.
    mat4 viewProjection;
    // To the texture coordinates and depth of each of the main light's shadow maps, the sharpest first.
    mat4 cascades[4];
    // The side of a texel of each, in metres.
    vec4 cascadeTexels;
    // From the origin of the instances' translations to positions relative to the anchor.
    vec3 shift;
    // Device pixels in one pixel of pointSize or lineWidth.
    float pixelRatio;
    vec3 back;
    // 1 for a perspective view, 0 for an orthographic one.
    float perspective;
    vec3 up;
    float ambient;
    vec2 viewport;
    // The height of a device pixel in metres, where clip w is 1.
    float pixelHeight;
    float exposure;
    float neutralToneMapping;
    float lightCount;
    // Which of the lights is the main directional one, or -1.
    float sun;
    vec3 towardsSun;
    float cascadeCount;
    vec3 sunColor;
    float near;
    // The corner of the box that lamps.glsl cuts into slices, and the slices in a metre along each axis.
    vec3 lampOrigin;
    // Of the whole picture, in device pixels. The viewport may be a tile of it.
    float pictureHeight;
    vec3 slicesPerMetre;
    // A point is kept where dot(plane, vec4(point, 1)) is not negative. Those that are not in use are zeros.
    vec4 clip[8];
} frame;

float largest(vec3 v) {
    return max(max(v.x, v.y), v.z);
}

// Normalises a vector of any magnitude, and leaves a zero vector as it is.
vec3 unit(vec3 v) {
    vec3 scaled = v / max(largest(abs(v)), 1e-36);
    return scaled * inversesqrt(max(dot(scaled, scaled), 1e-36));
}

vec3 towardsEye(vec3 position) {
    return frame.perspective > 0.5 ? unit(-position) : frame.back;
}
