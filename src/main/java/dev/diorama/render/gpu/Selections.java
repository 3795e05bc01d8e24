package dev.diorama.render.gpu;

import static org.lwjgl.opengl.GL33C.*;

import dev.diorama.geometry.mesh.Primitive;
import java.nio.IntBuffer;
import java.util.BitSet;

/** Draws some of the primitives of the mesh that is bound, in their order, for one instance. */
final class Selections {
    /** Of the six vertices that quad-mesh.glsl gives a quad, two repeat others. */
    private static final int[] QUAD = {0, 1, 2, 2, 1, 5};

    private final int buffer = glGenBuffers();

    void draw(DrawState state, BitSet selected, int from, int count) {
        BitSet range = selected.get(from, from + count);
        if (range.isEmpty()) {
            return;
        }
        IntBuffer triangles =
                state.drawnAs() == Primitive.TRIANGLES ? state.mesh().indices() : null;
        int each = triangles != null ? 3 : QUAD.length;
        int own = glGetInteger(GL_ELEMENT_ARRAY_BUFFER_BINDING);
        try (Staging staging = new Staging((long) range.cardinality() * each * Integer.BYTES)) {
            IntBuffer elements = staging.bytes().asIntBuffer();
            for (int i = range.nextSetBit(0); i >= 0; i = range.nextSetBit(i + 1)) {
                int first = (from + i) * each;
                for (int k = 0; k < each; k++) {
                    elements.put(triangles != null ? triangles.get(first + k) : first + QUAD[k]);
                }
            }
            glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffer);
            glBufferData(GL_ELEMENT_ARRAY_BUFFER, staging.bytes(), GL_STREAM_DRAW);
            glDrawElements(GL_TRIANGLES, elements.limit(), GL_UNSIGNED_INT, 0);
            glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, own);
        }
    }
}
