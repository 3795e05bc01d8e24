package dev.diorama.render;

import static org.lwjgl.opengl.GL33C.*;

import dev.diorama.geometry.Mesh;
import dev.diorama.geometry.MeshPose;
import dev.diorama.geometry.Rig;
import dev.diorama.material.Image;
import dev.diorama.material.Slot;
import dev.diorama.material.Texture;
import dev.diorama.view.DrawList;
import java.util.EnumSet;
import java.util.Set;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Makes the draw calls of every pass, with the meshes, poses and images that they need. The page's counterpart is drawer.js. */
final class Drawer {
    /** Models of every kind would otherwise fill native memory with variants of the shaders. */
    private static final int MOST_PROGRAMS = 256;

    private final Programs programs = new Programs(MOST_PROGRAMS);
    private final Samplers samplers = new Samplers();
    private final DataTexture pose = new DataTexture(Units.POSE);
    private final int instanceBuffer = glGenBuffers();
    private final Set<Feature> ofPicture = EnumSet.noneOf(Feature.class);
    private final DeviceCache cache;

    Drawer(DeviceCache cache) {
        this.cache = cache;
    }

    /** Takes in what all calls of a picture share. */
    void begin(DrawList list, Batches batches) {
        glBindBuffer(GL_ARRAY_BUFFER, instanceBuffer);
        glBufferData(GL_ARRAY_BUFFER, batches.instances().array(), GL_STREAM_DRAW);
        GlFailure.check("storing the items");
        ofPicture.clear();
        if (!list.clip().isEmpty()) {
            ofPicture.add(Feature.CLIP);
        }
        if (list.shadow() != null) {
            ofPicture.add(Feature.SHADOW);
        }
        if (list.lighting().lights().size() > (list.lighting().main() < 0 ? 0 : 1)) {
            ofPicture.add(Feature.LAMPS);
        }
    }

    /** Draws a batch in its own state or in one derived from it. Blending and the depth mask are the caller's. */
    void draw(Pass pass, DrawState state, Batches.Batch batch) {
        draw(pass, state, batch, program -> {});
    }

    /** {@code prepare} is given the program once it is in use, to set the pass's own uniforms. */
    void draw(Pass pass, DrawState state, Batches.Batch batch, IntConsumer prepare) {
        state.finish().maps().forEach(this::bindMap);
        bindPose(state.mesh(), state.pose());
        DeviceMesh mesh = cache.get(
                state.mesh().hash() + state.drawnAs(),
                DeviceMesh.class,
                () -> DeviceMesh.upload(state.mesh(), state.drawnAs()));
        mesh.bind();
        pointAtInstances(batch.first(), state.instancesPerItem());
        prepare.accept(programs.use(pass, features(state), state.finish()));
        if (state.cullsBackFaces()) {
            glEnable(GL_CULL_FACE);
        } else {
            glDisable(GL_CULL_FACE);
        }
        glFrontFace(state.clockwise() ? GL_CW : GL_CCW);
        mesh.draw(batch.items().size() * state.instancesPerItem());
    }

    private Set<Feature> features(DrawState state) {
        Set<Feature> features = EnumSet.copyOf(ofPicture);
        if (!state.has(Feature.LIT)) {
            features.removeIf(feature -> feature != Feature.CLIP);
        }
        features.addAll(state.features());
        return features;
    }

    private void bindMap(Slot slot, Texture texture) {
        Image image = texture.image();
        DeviceImage stored =
                cache.get(image.hash() + slot.isSrgb(), DeviceImage.class, () -> DeviceImage.upload(image, slot));
        Units.bind(Units.of(slot), stored.name());
        samplers.bind(Units.of(slot), texture);
    }

    private void bindPose(Mesh mesh, @Nullable MeshPose posed) {
        Rig rig = mesh.extras().rig();
        if (rig != null && posed != null) {
            cache.get(mesh.hash() + "rig", DataTexture.class, () -> RigTextures.upload(rig, mesh.vertexCount()))
                    .bind();
            RigTextures.storePose(rig, posed, MeshArrays.center(mesh), pose);
        }
    }

    /** GL 3.3 has no base instance, so the attributes move instead. */
    private void pointAtInstances(long first, int divisor) {
        glBindBuffer(GL_ARRAY_BUFFER, instanceBuffer);
        for (int location = 0; location < Batches.VECTORS; location++) {
            long offset = first * Batches.INSTANCE_BYTES + location * 4L * Float.BYTES;
            glEnableVertexAttribArray(location);
            glVertexAttribPointer(location, 4, GL_FLOAT, false, Batches.INSTANCE_BYTES, offset);
            glVertexAttribDivisor(location, divisor);
        }
    }
}
