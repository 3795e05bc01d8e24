// What is the same for every item of a picture. FrameUniforms.java and frame-uniforms.js fill this block.
//
// Positions have the world's axes and are relative to an anchor: the eye, or in an orthographic view the target.
// Floats are then most precise where it shows, however far the scene lies from the world's origin.

struct Light {
    // A position with w = 1, or the unit direction towards a directional light with w = 0.
    vec4 place;
    // dot(cone, vec4(direction of travel, 1)) runs from 0 at a spot's outer angle to 1 at its inner one.
    vec4 cone;
    vec3 color;
    float inverseRange;
};

layout(std140) uniform Frame {
    mat4 viewProjection;
    // To the clip space of the shadow map.
    mat4 shadowProjection;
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
    float clipCount;
    // Which of the lights is the main directional one, or -1.
    float sun;
    vec3 towardsSun;
    // The side of a texel of the shadow map, in metres.
    float shadowTexel;
    vec3 sunColor;
    // A point is kept where dot(plane, vec4(point, 1)) is not negative.
    vec4 clip[8];
    Light lights[8];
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
