package dev.diorama.render.gpu;

import static java.util.Objects.requireNonNull;
import static org.lwjgl.opengl.GL33C.*;

import dev.diorama.geometry.mesh.Mesh;
import dev.diorama.geometry.rig.MeshPose;
import dev.diorama.geometry.rig.Rig;
import dev.diorama.material.Material;
import dev.diorama.material.Slot;
import dev.diorama.material.Texture;
import dev.diorama.material.image.Image;
import dev.diorama.render.egl.GlFailure;
import dev.diorama.render.light.LampTable;
import dev.diorama.render.slice.Pacer;
import dev.diorama.render.slice.Slicer;
import dev.diorama.render.slice.Workload;
import dev.diorama.view.list.DrawList;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.function.IntConsumer;
import org.joml.Matrix4dc;
import org.jspecify.annotations.Nullable;

/** Makes the draw calls of every pass, with the meshes, poses and images that they need. The page's counterpart is drawer.js. */
public final class Drawer {
    /** The shaded pixels of a slice: in software, about a tenth of a second. */
    public static final double SOFTWARE_SLICE = 6e6;

    public static final double GPU_SLICE = 64 * SOFTWARE_SLICE;

    /** So many lamps cost as much as all else that a pixel is shaded with. */
    private static final int LAMPS_PER_PIXEL = 4;

    /** Models of every kind would otherwise fill native memory with variants of the shaders. */
    private static final int MOST_PROGRAMS = 256;

    private final Programs programs = new Programs(MOST_PROGRAMS);
    private final Samplers samplers = new Samplers();
    private final Selections selections = new Selections();
    private final DataTexture pose = new DataTexture(TextureUnits.POSE);
    private final int instanceBuffer = glGenBuffers();
    private final int instanceTexture = glGenTextures();
    private final int lampTable = TextureUnits.newTexture(TextureUnits.LAMPS, GL_NEAREST);
    private final DepthPrecision precision = new DepthPrecision();

    // What the picture adds to the features of all calls, and of lit ones.
    private final Set<Feature> ofPicture = EnumSet.noneOf(Feature.class);
    private final Set<Feature> ofLighting = EnumSet.noneOf(Feature.class);

    private final Pacer pacer = new Pacer();
    private final DeviceCache cache;
    private final double slicePixels;
    private @Nullable Slicer slicer;
    private @Nullable FrameUniforms uniforms;

    /** What a lit pixel of this picture may cost, in usual ones. */
    private double litWeight;

    private Runnable checkpoint = () -> {};

    public Drawer(DeviceCache cache, double slicePixels) {
        this.cache = cache;
        this.slicePixels = slicePixels;
        glBindBufferBase(GL_UNIFORM_BUFFER, 0, glGenBuffers());
    }

    /** Takes in what all calls of a picture share. {@code checkpoint} runs before each call and slice, and may throw. */
    public void begin(DrawList list, Batches batches, Runnable checkpoint) {
        this.checkpoint = checkpoint;
        slicer = new Slicer(
                new Slicer.Items(
                        batches.instances(),
                        Batches.VECTORS * 4,
                        Batches.STROKE,
                        list.camera().pixelRatio()),
                slicePixels,
                () -> pacer.endSlice(checkpoint));
        glBindBuffer(GL_ARRAY_BUFFER, instanceBuffer);
        glBufferData(GL_ARRAY_BUFFER, batches.instances().array(), GL_STREAM_DRAW);
        GlFailure.check("storing the items");
        uniforms = new FrameUniforms(list, batches);
        chooseFeatures(list, batches);
        LampTable lamps = batches.lamps();
        litWeight = 1 + Math.floorDiv(lamps.mostAtOnePoint(), LAMPS_PER_PIXEL);
        if (lamps.rows() > 0) {
            TextureUnits.bind(TextureUnits.LAMPS, lampTable);
            glTexImage2D(
                    GL_TEXTURE_2D,
                    0,
                    GL_RGBA32UI,
                    LampTable.COLUMNS,
                    lamps.rows(),
                    0,
                    GL_RGBA_INTEGER,
                    GL_UNSIGNED_INT,
                    lamps.texels);
        }
    }

    private void chooseFeatures(DrawList list, Batches batches) {
        ofPicture.clear();
        DrawState.addIf(ofPicture, Feature.CLIP, !list.clip().isEmpty());
        DrawState.addIf(ofPicture, Feature.CLIP_CONTROL, precision.hasClipControl);
        DrawState.addIf(ofPicture, Feature.EXACT_DEPTH, precision.needsExactDepth(list.camera()));
        ofLighting.clear();
        DrawState.addIf(
                ofLighting, Feature.SUN_SHADOW, !batches.atlas().cascades().isEmpty());
        DrawState.addIf(ofLighting, Feature.CASCADES, batches.atlas().cascades().size() > 1);
        DrawState.addIf(ofLighting, Feature.LAMPS, batches.lamps().hasLamps());
        DrawState.addIf(ofLighting, Feature.MANY_LAMPS, list.lighting().lights().size() > LampTable.LIGHTS_IN_A_GROUP);
        DrawState.addIf(
                ofLighting, Feature.LAMP_SHADOWS, !batches.atlas().ofLamps().isEmpty());
        DrawState.addIf(ofLighting, Feature.SCOPES, batches.hasScopes());
    }

    /** Lets go of the picture's items and caller. */
    public void end() {
        slicer = null;
        uniforms = null;
        checkpoint = () -> {};
    }

    /** Sets the viewport of the next calls. {@code toClip} takes positions from the anchor to OpenGL's usual clip space. */
    public void setView(Matrix4dc toClip, Tile viewport) {
        glViewport(viewport.x(), viewport.y(), viewport.width(), viewport.height());
        glBufferData(
                GL_UNIFORM_BUFFER,
                requireNonNull(uniforms).of(toClip, viewport.width(), viewport.height()),
                GL_STREAM_DRAW);
        requireNonNull(slicer).setView(toClip, viewport.width(), viewport.height());
    }

    /** Draws a batch in its own state or in one derived from it. Blending and the depth mask are the caller's. */
    public void draw(Pass pass, DrawState state, Batches.Batch batch) {
        draw(pass, state, batch, program -> {});
    }

    /** {@code prepare} is given the program once it is in use, to set the pass's own uniforms. */
    public void draw(Pass pass, DrawState state, Batches.Batch batch, IntConsumer prepare) {
        draw(pass, state, batch, prepare, Map.of());
    }

    /** If {@code shown} has the batch's instances, only those primitives of each are drawn. */
    public void drawSurfaces(Batches.Batch batch, Map<Integer, BitSet> shown) {
        draw(Pass.SURFACE, batch.state(), batch, program -> {}, shown);
    }

    private void draw(
            Pass pass, DrawState state, Batches.Batch batch, IntConsumer prepare, Map<Integer, BitSet> shown) {
        checkpoint.run();
        cache.startCall();
        state.finish().maps().forEach(this::bindMap);
        bindPose(state.mesh(), state.pose());
        DeviceMesh mesh = cache.get(
                state.mesh().hash() + state.drawnAs(),
                DeviceMesh.class,
                () -> DeviceMesh.upload(state.mesh(), state.drawnAs()));
        mesh.bind();
        Programs.Program program = programs.use(pass, features(pass, state), state.finish());
        prepare.accept(program.name);
        if (state.cullsBackFaces()) {
            glEnable(GL_CULL_FACE);
        } else {
            glDisable(GL_CULL_FACE);
        }
        glFrontFace(state.clockwise() ? GL_CW : GL_CCW);

        Workload load = new Workload(state.mesh(), state.pose(), MeshArrays.center(state.mesh()), mesh.runs());
        requireNonNull(slicer)
                .draw(
                        load,
                        batch.first(),
                        batch.items().size(),
                        state.has(Feature.LIT) ? litWeight : 1,
                        (first, count, from, primitives, band) -> {
                            if (!shown.containsKey(first)) {
                                pointAtInstances(first);
                                program.setFirstInstance(first);
                                within(band, () -> mesh.draw(count, from, primitives));
                                return;
                            }
                            for (int instance = first; instance < first + count; instance++) {
                                BitSet selected = requireNonNull(shown.get(instance));
                                pointAtInstances(instance);
                                within(band, () -> selections.draw(state, selected, from, primitives));
                            }
                        });
    }

    public void checkpoint() {
        checkpoint.run();
    }

    /** Shades a fragment of dense items at each pixel of the viewport. */
    public void shadeFragments(Matrix4dc toClip, Tile viewport) {
        setView(toClip, viewport);
        glActiveTexture(GL_TEXTURE0 + TextureUnits.INSTANCES);
        glBindTexture(GL_TEXTURE_BUFFER, instanceTexture);
        glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, instanceBuffer);
        Set<Feature> features = EnumSet.of(Feature.LIT, Feature.NORMALS);
        features.addAll(ofLighting);
        programs.use(Pass.DENSE, features, Finish.of(Material.PLAIN, (slot, texture) -> false));
        glDisable(GL_CULL_FACE);
        requireNonNull(slicer).drawViewport(litWeight, band -> within(band, () -> glDrawArrays(GL_TRIANGLES, 0, 3)));
    }

    private static void within(Slicer.@Nullable Band band, Runnable drawing) {
        if (band != null) {
            glEnable(GL_SCISSOR_TEST);
            glScissor(0, band.bottom(), band.width(), band.height());
        }
        drawing.run();
        glDisable(GL_SCISSOR_TEST);
    }

    private Set<Feature> features(Pass pass, DrawState state) {
        Set<Feature> features = EnumSet.copyOf(ofPicture);
        features.addAll(state.features());
        if (state.has(Feature.LIT)) {
            features.addAll(ofLighting);
        }
        if (pass == Pass.SHADOW) {
            features.remove(Feature.EXACT_DEPTH);
        }
        DrawState.addIf(features, Feature.EXACT_DEPTH, pass == Pass.SENSOR);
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
        Rig rig = posed == null ? null : mesh.extras().rig();
        if (rig != null && posed != null) {
            cache.get(mesh.hash() + "rig", DataTexture.class, () -> RigTextures.upload(rig, mesh.vertexCount()))
                    .bind();
            RigTextures.storePose(rig, posed, MeshArrays.center(mesh), pose);
        }
    }

    /** GL 3.3 has no base instance, so the attributes move instead. */
    private void pointAtInstances(long first) {
        glBindBuffer(GL_ARRAY_BUFFER, instanceBuffer);
        for (int location = 0; location < Batches.VECTORS; location++) {
            long offset = first * Batches.INSTANCE_BYTES + location * 4L * Float.BYTES;
            glEnableVertexAttribArray(location);
            glVertexAttribPointer(location, 4, GL_FLOAT, false, Batches.INSTANCE_BYTES, offset);
            glVertexAttribDivisor(location, 1);
        }
    }
}
