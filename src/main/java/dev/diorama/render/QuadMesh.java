package dev.diorama.render;

import static org.lwjgl.opengl.GL33C.*;

import dev.diorama.geometry.Mesh;
import dev.diorama.geometry.Primitive;
import dev.diorama.guard.Refusal;
import dev.diorama.render.MeshArrays.Attribute;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Points, lines or a wireframe in textures, for quads.vert: a texel for each point or end of a line. */
final class QuadMesh implements DeviceMesh {
    /** As in quads.vert. */
    private static final int ROW_LENGTH = 4096;

    private static final int VERTICES_OF_A_QUAD = 6;

    private final Map<Attribute, Integer> textures = new EnumMap<>(Attribute.class);
    private final int vertexArray;
    private final int quads;
    private long bytes;

    QuadMesh(Mesh mesh, Primitive drawnAs) {
        IntBuffer ends = mesh.primitive() == drawnAs ? mesh.indices() : MeshArrays.edges(mesh.indices());
        quads = ends.remaining() / drawnAs.corners();
        int width = Math.min(ends.remaining(), ROW_LENGTH);
        int height = (ends.remaining() + ROW_LENGTH - 1) / ROW_LENGTH;
        if (height > glGetInteger(GL_MAX_TEXTURE_SIZE)) {
            throw Refusal.tooLarge(
                    "A mesh has " + quads + " points or lines, more than the device draws at once. Split the mesh.");
        }
        List<MeshArrays.Values> attributes = MeshArrays.attributes(mesh);
        vertexArray = glGenVertexArrays();
        for (MeshArrays.Values values : attributes) {
            store(values, ends, width, height);
        }
    }

    private void store(MeshArrays.Values values, IntBuffer ends, int width, int height) {
        Attribute attribute = values.attribute();
        int size = attribute.size;
        int texture = glGenTextures();
        textures.put(attribute, texture);
        glActiveTexture(GL_TEXTURE0 + attribute.textureUnit);
        glBindTexture(GL_TEXTURE_2D, texture);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        try (Staging staging = new Staging((long) width * height * size * Float.BYTES)) {
            FloatBuffer texels = staging.bytes().asFloatBuffer();
            for (int end = 0; end < ends.limit(); end++) {
                for (int k = 0; k < size; k++) {
                    texels.put(values.floats().get(ends.get(end) * size + k));
                }
            }
            int stored = size == 2 ? GL_RG32F : size == 3 ? GL_RGB32F : GL_RGBA32F;
            int given = size == 2 ? GL_RG : size == 3 ? GL_RGB : GL_RGBA;
            glTexImage2D(GL_TEXTURE_2D, 0, stored, width, height, 0, given, GL_FLOAT, staging.bytes());
            bytes += staging.bytes().capacity();
        }
    }

    @Override
    public void bind() {
        glBindVertexArray(vertexArray);
        textures.forEach((attribute, texture) -> {
            glActiveTexture(GL_TEXTURE0 + attribute.textureUnit);
            glBindTexture(GL_TEXTURE_2D, texture);
        });
    }

    @Override
    public void draw(int instances) {
        glDrawArraysInstanced(GL_TRIANGLES, 0, quads * VERTICES_OF_A_QUAD, instances);
    }

    @Override
    public long bytes() {
        return bytes;
    }

    @Override
    public void delete() {
        glDeleteVertexArrays(vertexArray);
        textures.values().forEach(texture -> glDeleteTextures(texture));
    }
}
