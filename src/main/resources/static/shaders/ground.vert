// The square of ground under a picture's subject. Only the server draws it; see GroundShadow.java.

uniform mat4 squareToClip;

out vec2 vUv;
out vec4 vClip;

void main() {
    vUv = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    vClip = squareToClip * vec4(2.0 * vUv - 1.0, -1.0, 1.0);
    gl_Position = vClip;
}
