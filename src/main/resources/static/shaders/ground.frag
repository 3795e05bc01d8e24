uniform sampler2D darkness;
// From this tile's clip space to the whole picture's: a scale, then an offset.
uniform vec4 tileToPicture;

in vec2 vUv;
in vec4 vClip;

out vec4 pixel;

void main() {
    // The picture's edge must not cut the shadow off: that would show on whatever the picture is laid over.
    vec2 inside = smoothstep(0.0, 0.15, 1.0 - abs(vClip.xy / vClip.w * tileToPicture.xy + tileToPicture.zw));
    pixel = vec4(0.0, 0.0, 0.0, texture(darkness, vUv).r * inside.x * inside.y);
}
