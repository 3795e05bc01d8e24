#include "frame.glsl"
#include "display.glsl"

// The panorama, as Skybox.java lays it out.
uniform sampler2D behind;

in vec3 vRay;

out vec4 pixel;

void main() {
    const float pi = 3.14159265;
    vec3 d = frame.up.z > 0.5 ? vec3(vRay.x, vRay.z, -vRay.y) : vRay;
    vec2 place = vec2(0.5 + atan(d.z, d.x + 1e-20) / (2.0 * pi), atan(length(d.xz), d.y) / pi);
    pixel = vec4(toSrgb(toneMapped(frame.ambient * textureLod(behind, place, 0.0).rgb)), 1.0);
}
