// A square point on each block of Samples.java that has anything in it. Only the server has this pass.

// Its centre in clip space.
layout(location = 0) in vec2 aCenter;

flat out int vBlock;

void main() {
    vBlock = gl_VertexID;
    gl_Position = vec4(aCenter, 0.5, 1.0);
}
