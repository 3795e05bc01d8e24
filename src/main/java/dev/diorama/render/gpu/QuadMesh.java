package dev.diorama.render.gpu;

import static org.lwjgl.opengl.GL33C.*;

import dev.diorama.geometry.mesh.Mesh;
import dev.diorama.geometry.mesh.Primitive;
import dev.diorama.guard.Refusal;
import dev.diorama.render.gpu.MeshArrays.Attribute;
import dev.diorama.render.slice.Runs;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Points, lines or a wireframe in textures, for quad-mesh.glsl: a texel for each point or end of a line. */
final class QuadMesh implements DeviceMesh {
    private static final int VERTICES_OF_A_QUAD = 6;
    private static final Set<Attribute> UNREAD = EnumSet.of(Attribute.SECOND_UV, Attribute.TANGENT);

    private final List<DataTexture> textures = new ArrayList<>();
    private final int vertexArray = glGenVertexArrays();
    private final Runs runs;

    QuadMesh(Mesh mesh, Primitive drawnAs) {
        try {
            IntBuffer ends = mesh.primitive() == drawnAs ? mesh.indices() : MeshArrays.edges(mesh.indices());
            runs = Runs.of(mesh, drawnAs, ends);
            for (MeshArrays.Values values : MeshArrays.attributes(mesh)) {
                if (!UNREAD.contains(values.attribute())) {
                    store(values, ends);
                }
            }
        } catch (Refusal refusal) {
            delete();
            throw refusal;
        }
    }

    private void store(MeshArrays.Values values, IntBuffer ends) {
        int size = values.attribute().size;
        boolean withIndex = values.attribute() == Attribute.POSITION;
        DataTexture texture = new DataTexture(TextureUnits.of(values.attribute()));
        textures.add(texture);
        texture.store(ends.limit(), withIndex ? size + 1 : size, texels -> {
            for (int end = 0; end < ends.limit(); end++) {
                for (int k = 0; k < size; k++) {
                    texels.put(values.floats().get(ends.get(end) * size + k));
                }
                if (withIndex) {
                    texels.put((float) ends.get(end));
                }
            }
        });
    }

    @Override
    public void bind() {
        glBindVertexArray(vertexArray);
        textures.forEach(DataTexture::bind);
    }

    @Override
    public Runs runs() {
        return runs;
    }

    @Override
    public void draw(int instances, int firstPrimitive, int primitives) {
        glDrawArraysInstanced(
                GL_TRIANGLES, firstPrimitive * VERTICES_OF_A_QUAD, primitives * VERTICES_OF_A_QUAD, instances);
    }

    @Override
    public long bytes() {
        return textures.stream().mapToLong(DataTexture::bytes).sum();
    }

    @Override
    public void delete() {
        glDeleteVertexArrays(vertexArray);
        textures.forEach(DataTexture::delete);
    }
}
