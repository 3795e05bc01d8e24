// The lights beside the main one, and which of them reach a point. LampTable.java and lamp-table.js fill the texture.
//
// The box around the lamps' ranges is cut into slices along each of the world's axes, and each slice has a bit for each
// lamp that reaches into it. A point is lit by those that all its three slices have. Unlike clusters in a view's
// frustum, this is as fine as 1,024 cubed cells, and stays the same when the camera moves.
//
//   rows 0 to 3    a column for each light: its place; its cone; its colour and inverse range; its shadow maps
//   rows 4 to 8    a column for each shadow map: the four columns of its matrix; its layer and the angle of a texel
//   then five rows of 128 bits for each 128 lights: the slices along x, y and z, and two rows of sets of lights

#if defined(LAMPS) || defined(SCOPES)
uniform usampler2D lamps;

const int COLUMNS = 1024;
const int FIRST_MAP_ROW = 4;
const int FIRST_BITS_ROW = 9;
const int ROWS_OF_A_GROUP = 5;

vec4 lampNumbers(int column, int row) {
    return uintBitsToFloat(texelFetch(lamps, ivec2(column, row), 0));
}

uvec4 lampBits(int group, int column, int row) {
    return texelFetch(lamps, ivec2(column, FIRST_BITS_ROW + ROWS_OF_A_GROUP * group + row), 0);
}

uvec4 lampsInSet(int group, int set) {
    return lampBits(group, set % COLUMNS, 3 + set / COLUMNS);
}

bool isInSet(int light, int set) {
    return (lampsInSet(light / 128, set)[light / 32 % 4] >> (light % 32) & 1u) != 0u;
}

uvec4 lampsAround(int group, ivec3 slices, int set) {
    uvec4 bits = lampBits(group, slices.x, 0) & lampBits(group, slices.y, 1) & lampBits(group, slices.z, 2);
#ifdef SCOPES
    bits &= lampsInSet(group, set);
#endif
    return bits;
}

// Clears the lowest bit that is set, and gives its number.
int takeLamp(inout uvec4 bits) {
    int word = bits.x != 0u ? 0 : bits.y != 0u ? 1 : bits.z != 0u ? 2 : 3;
    uvec4 lowest = (bits & (~bits + 1u)) * uvec4(equal(ivec4(word), ivec4(0, 1, 2, 3)));
    bits ^= lowest;
    return 32 * word + int(floatBitsToUint(float(lowest.x | lowest.y | lowest.z | lowest.w)) >> 23) - 127;
}
#endif
