// A fragment's reversed depth. A float keeps seven digits of it at any distance.
//
// The rasteriser's own depth falls short of that in two ways. Without clip control it passes through the range -1 to 1,
// which rounds small values away. And most rasterisers move corners to a grid, which tilts a triangle by more than
// distant surfaces lie apart. Where either would show, the picture has EXACT_DEPTH, and the shader writes the depth.

#ifdef EXACT_DEPTH
// An interpolated point lies on the true surface, but a little beside the pixel's centre. This takes a value that is
// linear on the screen from the one to the other.
float atPixelCentre(float value) {
#if defined(POINTS) || defined(LINES)
    return value;
#else
    vec2 aside = gl_FragCoord.xy - (0.5 + 0.5 * vClip.xy / vClip.w) * frame.viewport;
    float change = dot(aside, vec2(dFdx(value), dFdy(value)));
    // On a sliver or at the horizon, the slopes mean nothing.
    return abs(change) < 0.25 * abs(value) ? value + change : value;
#endif
}

float fragmentDepth() {
    return atPixelCentre(vClip.z / vClip.w);
}

void writeDepth(float depth) {
    gl_FragDepth = depth;
    if (depth < 0.0) discard;
}
#else
float fragmentDepth() {
    return gl_FragCoord.z;
}

void writeDepth(float depth) {}
#endif
