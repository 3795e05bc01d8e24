// Draws each point or line as a quad on the screen, since GL's own wide lines and large points are optional and differ
// between drivers.

#include "instance.glsl"
#include "quad-mesh.glsl"

// A quad has one depth across its width, so it would sink into a surface that it lies on. This is its clip z when it
// is brought nearer by about that width.
float liftedDepth(vec3 position, vec4 clip, float pixels) {
    float lift = pixels * frame.pixelHeight * clip.w;
    if (frame.perspective > 0.5) lift = min(lift, 0.1 * clip.w);
    vec4 lifted = frame.viewProjection * vec4(position + lift * towardsEye(position), 1.0);
    return min(lifted.z / lifted.w, 0.99999) * clip.w;
}

// How far a point is inside the near plane.
float pastNear(vec4 clip) {
    return clip.w - clip.z;
}

#ifdef SPLATS
// In pixels. Past it a cloud is seen from too near to be a surface.
const float WIDEST_SPLAT = 64.0;

float splatRadius(vec4 clip) {
    float scale = max(length(carried(vec3(1, 0, 0))), max(length(carried(vec3(0, 1, 0))), length(carried(vec3(0, 0, 1)))));
    return 0.5 * min(iSurface.x * scale / (frame.pixelHeight * clip.w), WIDEST_SPLAT * frame.pixelRatio);
}
#endif

#ifdef LINES
// Narrows a span of the line to the inside of a plane, given how far inside its two ends are.
vec2 trimmed(vec2 span, float start, float end) {
    if (start < 0.0 && end < 0.0) return vec2(1.0, 0.0);
    if (start < 0.0) span.x = max(span.x, start / (start - end));
    if (end < 0.0) span.y = min(span.y, start / (start - end));
    return span;
}

// The span of a line that is in front of the eye and on the screen, or near enough to reach onto it.
vec2 visibleSpan(vec4 start, vec4 end, float radius) {
    vec2 edge = 1.0 + 2.0 * (radius + 1.0) / frame.viewport;
    vec2 span = trimmed(vec2(0.0, 1.0), pastNear(start), pastNear(end));
    span = trimmed(span, edge.x * start.w + start.x, edge.x * end.w + end.x);
    span = trimmed(span, edge.x * start.w - start.x, edge.x * end.w - end.x);
    span = trimmed(span, edge.y * start.w + start.y, edge.y * end.w + end.y);
    return trimmed(span, edge.y * start.w - start.y, edge.y * end.w - end.y);
}
#define ATTRIBUTE(values) mix(texel(values, 2 * quad), texel(values, 2 * quad + 1), share)
#else
#define ATTRIBUTE(values) texel(values, quad)
#endif

void main() {
    int quad = gl_VertexID / 6;
    vec2 corner = quadCorner();
    float radius = 0.5 * iSurface.z * frame.pixelRatio;

#ifdef LINES
    bool atEnd = corner.x > 0.0;
    Vertex from = vertexAt(2 * quad);
    Vertex to = vertexAt(2 * quad + 1);
    vec3 start = placed(from.position);
    vec3 end = placed(to.position);
    vec4 startClip = frame.viewProjection * vec4(start, 1.0);
    vec4 endClip = frame.viewProjection * vec4(end, 1.0);
    vec2 span = visibleSpan(startClip, endClip, radius);
    bool visible = span.x <= span.y;
    vec4 first = mix(startClip, endClip, span.x);
    vec4 last = mix(startClip, endClip, span.y);
    vec2 run = 0.5 * frame.viewport * (last.xy / last.w - first.xy / first.w);
    float runLength = length(run);
    vec2 along = runLength > 1e-4 ? run / runLength : vec2(1.0, 0.0);

    float share = atEnd ? span.y : span.x;
    vec3 position = mix(start, end, share);
    vec3 normal = mix(from.normal, to.normal, share);
    vec4 clip = atEnd ? last : first;
    vec2 offset = corner.x * along + corner.y * vec2(-along.y, along.x);
    float otherEnd = -1.0 - runLength / max(radius, 1e-4);
    vStroke = vec4(atEnd ? vec2(otherEnd, 1.0) : vec2(1.0, otherEnd), corner.y, 1.0) * clip.w;
#else
    Vertex vertex = vertexAt(quad);
    vec3 position = placed(vertex.position);
    vec3 normal = vertex.normal;
    vec4 clip = frame.viewProjection * vec4(position, 1.0);
    bool visible = pastNear(clip) >= 0.0;
    vec2 offset = corner;
#endif

    // A splat is not lifted by its width, since the cloud's shading goes by its true depth.
    float lift = 2.0 * radius + 1.0;
#ifdef SPLATS
    radius = max(radius, splatRadius(clip));
#endif

    // Drivers round corners to different fractions of a pixel, which shows on thin lines. All of them keep sixteenths.
    vec2 pixel = 0.5 * frame.viewport * clip.xy / clip.w + radius * offset;
    vec2 spread = floor(16.0 * pixel + 0.5) / (8.0 * frame.viewport) * clip.w;
    emit(visible ? vec4(spread, liftedDepth(position, clip, lift), clip.w) : vec4(2, 2, 2, 1));
    passOn(position);
#ifdef NORMALS
    vNormal = turned(normal);
#endif
#ifdef COLORS
    vColor = ATTRIBUTE(colors);
#endif
#ifdef UVS
    vUv = ATTRIBUTE(uvs).xy;
#endif
}
