package dev.diorama.render.gpu;

import static org.lwjgl.opengl.GL33C.*;

import dev.diorama.geometry.mesh.Mesh;
import dev.diorama.geometry.mesh.Primitive;
import dev.diorama.guard.Refusal;
import dev.diorama.render.slice.Runs;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.nio.ByteBuffer;
import java.util.function.Consumer;

/** Triangles in vertex buffers, for triangles.vert. */
final class TriangleMesh implements DeviceMesh {
    private final int vertexArray = glGenVertexArrays();
    private final IntList buffers = new IntArrayList();
    private final Runs runs;
    private long bytes;

    TriangleMesh(Mesh mesh) {
        runs = Runs.of(mesh, Primitive.TRIANGLES, mesh.indices());
        try {
            upload(mesh);
        } catch (Refusal refusal) {
            delete();
            throw refusal;
        }
    }

    private void upload(Mesh mesh) {
        glBindVertexArray(vertexArray);
        for (MeshArrays.Values values : MeshArrays.attributes(mesh)) {
            store(
                    GL_ARRAY_BUFFER,
                    values.floats().remaining(),
                    staged -> staged.asFloatBuffer().put(values.floats()));
            glEnableVertexAttribArray(values.attribute().location());
            glVertexAttribPointer(values.attribute().location(), values.attribute().size, GL_FLOAT, false, 0, 0);
        }
        store(
                GL_ELEMENT_ARRAY_BUFFER,
                mesh.indices().remaining(),
                staged -> staged.asIntBuffer().put(mesh.indices()));
    }

    private void store(int target, int words, Consumer<ByteBuffer> fill) {
        int buffer = glGenBuffers();
        buffers.add(buffer);
        glBindBuffer(target, buffer);
        try (Staging staging = new Staging(4L * words)) {
            fill.accept(staging.bytes());
            glBufferData(target, staging.bytes(), GL_STATIC_DRAW);
        }
        bytes += 4L * words;
    }

    @Override
    public void bind() {
        glBindVertexArray(vertexArray);
    }

    @Override
    public Runs runs() {
        return runs;
    }

    @Override
    public void draw(int instances, int firstPrimitive, int primitives) {
        glDrawElementsInstanced(
                GL_TRIANGLES, 3 * primitives, GL_UNSIGNED_INT, 3L * Integer.BYTES * firstPrimitive, instances);
    }

    @Override
    public long bytes() {
        return bytes;
    }

    @Override
    public void delete() {
        glDeleteVertexArrays(vertexArray);
        glDeleteBuffers(buffers.toIntArray());
    }
}
