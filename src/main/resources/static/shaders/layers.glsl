// Orders blended surfaces at every pixel. First peel.frag finds the depths of the nearest few at each pixel's centre.
// Then they are drawn once for each of those layers, from far to near, and each time only the fragments in the slab of
// depth around that layer are kept. The slabs have neither gaps nor overlaps, so every fragment is blended exactly once,
// with all its samples, even one that misses the pixel's centre or lies behind the last layer.

// Where there is no layer the depth is 0. Before the first layer and after the last it is 2, in a texture of one texel.
uniform sampler2D nearerLayer;
uniform sampler2D thisLayer;
uniform sampler2D fartherLayer;

float depthOf(sampler2D layer) {
    return texelFetch(layer, min(ivec2(gl_FragCoord.xy), textureSize(layer, 0) - 1), 0).r;
}

// A slab ends just behind its layer: the edge of something further back must not be drawn over it. `slack` keeps the
// layer's own neighbouring triangles in.
float slabBoundary(float nearer, float farther, float slack) {
    return nearer > 0.0 ? max(0.5 * (nearer + farther), nearer - slack) : -1e30;
}

bool isInSlab(float depth) {
    float slack = 2.0 * fwidth(depth) + 1e-5 * abs(depth);
    float nearer = depthOf(nearerLayer);
    float own = depthOf(thisLayer);
    float farther = depthOf(fartherLayer);
    return (nearer > 1.5 || depth <= slabBoundary(nearer, own, slack))
        && (farther > 1.5 || depth > slabBoundary(own, farther, slack));
}
