package dev.diorama.render.gpu;

import static java.util.Objects.requireNonNull;
import static org.lwjgl.opengl.GL33C.*;

import dev.diorama.geometry.mesh.Mesh;
import dev.diorama.geometry.rig.MeshPose;
import dev.diorama.geometry.rig.Rig;
import dev.diorama.material.Slot;
import dev.diorama.material.Texture;
import dev.diorama.material.image.Image;
import dev.diorama.render.egl.GlFailure;
import dev.diorama.render.slice.Pacer;
import dev.diorama.render.slice.Slicer;
import dev.diorama.render.slice.Workload;
import dev.diorama.view.list.DrawList;
import java.util.EnumSet;
import java.util.Set;
import java.util.function.IntConsumer;
import org.joml.Matrix4dc;
import org.jspecify.annotations.Nullable;

/** Makes the draw calls of every pass, with the meshes, poses and images that they need. The page's counterpart is drawer.js. */
public final class Drawer {
    /** The shaded pixels of a slice: in software, about a tenth of a second. */
    public static final double SOFTWARE_SLICE = 6e6;

    public static final double GPU_SLICE = 64 * SOFTWARE_SLICE;

    /** Models of every kind would otherwise fill native memory with variants of the shaders. */
    private static final int MOST_PROGRAMS = 256;

    private final Programs programs = new Programs(MOST_PROGRAMS);
    private final Samplers samplers = new Samplers();
    private final DataTexture pose = new DataTexture(TextureUnits.POSE);
    private final int instanceBuffer = glGenBuffers();
    private final Set<Feature> ofPicture = EnumSet.noneOf(Feature.class);
    private final Pacer pacer = new Pacer();
    private final DeviceCache cache;
    private final double slicePixels;
    private @Nullable Slicer slicer;
    private Runnable checkpoint = () -> {};

    public Drawer(DeviceCache cache, double slicePixels) {
        this.cache = cache;
        this.slicePixels = slicePixels;
    }

    /** Takes in what all calls of a picture share. {@code checkpoint} runs before each call and slice, and may throw. */
    public void begin(DrawList list, Batches batches, Runnable checkpoint) {
        this.checkpoint = checkpoint;
        slicer = new Slicer(
                new Slicer.Items(batches.instances(), Batches.VECTORS * 4, Batches.STROKE),
                slicePixels,
                () -> pacer.endSlice(checkpoint));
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

    /** Lets go of the picture's items and caller. */
    public void end() {
        slicer = null;
        checkpoint = () -> {};
    }

    /** Sets the viewport of the next calls. {@code toClip} is what their shaders do with positions from the anchor. */
    public void setView(Matrix4dc toClip, int width, int height) {
        glViewport(0, 0, width, height);
        requireNonNull(slicer).setView(toClip, width, height);
    }

    /** Draws a batch in its own state or in one derived from it. Blending and the depth mask are the caller's. */
    public void draw(Pass pass, DrawState state, Batches.Batch batch) {
        draw(pass, state, batch, program -> {});
    }

    /** {@code prepare} is given the program once it is in use, to set the pass's own uniforms. */
    public void draw(Pass pass, DrawState state, Batches.Batch batch, IntConsumer prepare) {
        checkpoint.run();
        state.finish().maps().forEach(this::bindMap);
        bindPose(state.mesh(), state.pose());
        DeviceMesh mesh = cache.get(
                state.mesh().hash() + state.drawnAs(),
                DeviceMesh.class,
                () -> DeviceMesh.upload(state.mesh(), state.drawnAs()));
        mesh.bind();
        Programs.Program program = programs.use(pass, features(state), state.finish());
        prepare.accept(program.name);
        if (state.cullsBackFaces()) {
            glEnable(GL_CULL_FACE);
        } else {
            glDisable(GL_CULL_FACE);
        }
        glFrontFace(state.clockwise() ? GL_CW : GL_CCW);
        int copies = state.instancesPerItem();
        Workload load = new Workload(state.mesh(), state.pose(), MeshArrays.center(state.mesh()), mesh.runs());
        requireNonNull(slicer)
                .draw(load, batch.first(), batch.items().size(), copies, (first, count, from, primitives) -> {
                    pointAtInstances(first / copies, copies);
                    program.setFirstInstance(first);
                    mesh.draw(count, from, primitives);
                });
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
        checkpoint.run();
        Image image = texture.image();
        DeviceImage stored =
                cache.get(image.hash() + slot.isSrgb(), DeviceImage.class, () -> DeviceImage.upload(image, slot));
        TextureUnits.bind(TextureUnits.of(slot), stored.name());
        samplers.bind(TextureUnits.of(slot), texture);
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
