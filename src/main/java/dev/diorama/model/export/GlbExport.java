package dev.diorama.model.export;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.diorama.animation.Clip;
import dev.diorama.animation.Curve;
import dev.diorama.animation.Puppet;
import dev.diorama.geometry.math.Affine;
import dev.diorama.geometry.math.Matrices;
import dev.diorama.geometry.math.Pose;
import dev.diorama.geometry.math.Quat;
import dev.diorama.geometry.math.UpAxis;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.geometry.mesh.SizedMesh;
import dev.diorama.geometry.rig.MeshPose;
import dev.diorama.guard.Budget;
import dev.diorama.guard.Refusal;
import dev.diorama.model.export.AnimationWriter.Channel;
import dev.diorama.model.gltf.data.GlbBuilder;
import dev.diorama.scene.Posing;
import dev.diorama.scene.component.Billboard;
import dev.diorama.scene.component.Camera;
import dev.diorama.scene.component.Components;
import dev.diorama.scene.component.Light;
import dev.diorama.scene.component.Metadata;
import dev.diorama.scene.component.Part;
import dev.diorama.scene.component.Particles;
import dev.diorama.scene.tiles.Piece;
import dev.diorama.scene.tiles.TileTree;
import dev.diorama.scene.tiles.Tiled;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.joml.Matrix4d;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.util.RawValue;

/**
 * Writes an excerpt as a GLB. Its nodes come first, in their order. After them come nameless helpers, for what one glTF
 * node cannot hold: shear, a place too far out for floats, a camera that looks the other way.
 */
public final class GlbExport {
    private static final Pose.Trs OPENCV_TO_GL = new Pose.Trs(Vec3.ZERO, new Quat(1, 0, 0, 0), Vec3.ONE);

    /** Keys are floats, which near the origin are fine enough however little a node moves. */
    private static final double KEYS_NEAR = 10;

    /** The tiles are in memory together. */
    private static final long MOST_TILE_BYTES = Math.min(1L << 30, Budget.HEAP.limit() / 3);

    /** The start of a GLB, up to the data of its binary chunk; and what of the scene it does not show as the scene does. */
    @SuppressWarnings("ArrayRecordComponent") // Results are never compared.
    public record Result(byte[] head, List<String> warnings) {}

    private final Excerpt excerpt;
    private final GlbBuilder glb;
    private final Set<String> warnings = new LinkedHashSet<>();
    private final MeshWriter meshes;
    private final OpticsWriter optics;
    private final SkinWriter skins;
    private final AnimationWriter animations;
    private final ObjectNode scene = GlbBuilder.object();
    private final List<ObjectNode> nodes = new ArrayList<>();
    private long tileBytes;

    private GlbExport(Excerpt excerpt, Consumer<byte[]> binary) {
        this.excerpt = excerpt;
        glb = new GlbBuilder(binary);
        meshes = new MeshWriter(glb, warnings);
        optics = new OpticsWriter(glb, warnings);
        skins = new SkinWriter(glb, excerpt.nodes());
        animations = new AnimationWriter(glb, excerpt.timeline(), warnings);
    }

    /** {@code clips} finds the animations of a placed model, and {@code binary} takes over the rest of the file piece by piece. */
    public static Result write(
            Excerpt excerpt, String name, Function<Components, List<Clip>> clips, Consumer<byte[]> binary) {
        GlbBuilder.requireLength(leastBytes(excerpt));
        GlbExport export = new GlbExport(excerpt, binary);
        excerpt.nodes().forEach(node -> export.add(described(node)));
        for (int place = 0; place < excerpt.nodes().size(); place++) {
            export.fill(place);
        }
        export.animations.finish(
                placer -> clips.apply(requireNonNull(excerpt.placements().get(placer))));
        export.glb.root().put("scene", export.glb.add("scenes", export.scene.put("name", name)));
        return new Result(export.glb.finish(), List.copyOf(export.warnings));
    }

    /** Those of the positions and indices, so that a world which is far too large is refused before any of it is loaded. */
    private static long leastBytes(Excerpt excerpt) {
        return excerpt.nodes().stream()
                .filter(Excerpt.Node::shown)
                .flatMap(node -> node.parts().stream())
                .map(part -> part.geometry().mesh())
                .distinct()
                .mapToLong(mesh -> 3L * Float.BYTES * mesh.vertexCount()
                        + (long) Short.BYTES
                                * mesh.primitiveCount()
                                * mesh.primitive().corners())
                .sum();
    }

    private static ObjectNode described(Excerpt.Node node) {
        Components own = node.own();
        ObjectNode json = GlbBuilder.object().put("name", requireNonNullElse(own.get(Metadata.NAME), node.id()));
        ObjectNode extras = json.putObject("extras").put("id", node.id());
        own.list(Metadata.TAGS).forEach(tag -> extras.withArrayProperty("tags").add(tag));
        if (own.get(Metadata.DATA) != null) {
            extras.putRawValue("data", new RawValue(own.get(Metadata.DATA)));
        }
        return json;
    }

    private void fill(int place) {
        Excerpt.Node node = excerpt.nodes().get(place);
        Map<Boolean, List<Channel>> byMorphing = animations.channels(node).stream()
                .collect(Collectors.partitioningBy(channel -> channel.curve().path() == Curve.Path.WEIGHTS));
        hang(place, requireNonNull(byMorphing.get(false)));
        Camera camera = node.own().get(Camera.TYPE);
        if (camera != null) {
            optics.addCamera(nodes.get(camera.openCvAxes() ? helper(place, OPENCV_TO_GL) : place), camera);
        }
        Light light = node.own().get(Light.TYPE);
        if (light != null && node.shown()) {
            optics.addLight(nodes.get(place), light);
        }
        if (node.own().get(Billboard.TYPE) != null) {
            warnings.add("glTF has no billboards; they do not turn.");
        }
        if (node.shown() && node.tiled() != null) {
            drawTiles(place, node.tiled());
        }
        if (node.shown() && !node.parts().isEmpty()) {
            draw(place, requireNonNull(byMorphing.get(true)));
        } else if (!node.shown() && (!node.parts().isEmpty() || node.tiled() != null)) {
            warnings.add("Hidden nodes and coarser levels of detail have no meshes.");
        }
    }

    /** Gives a node its pose and its parent, with helpers between the two if need be. */
    private void hang(int place, List<Channel> moves) {
        Excerpt.Node node = excerpt.nodes().get(place);
        List<Pose.Trs> chain = new ArrayList<>();
        Pose pose = node.pose();
        if (node.frame() != null && moves.isEmpty()) {
            pose = Pose.Affine.of(node.frame().mulAffine(pose.toMatrix(), new Matrix4d()));
        } else if (node.frame() != null) {
            chain.addAll(Shear.split(Pose.Affine.of(node.frame()), false));
        }
        Reframing reframing = Reframing.NONE;
        if (moves.stream().anyMatch(move -> move.curve().path() == Curve.Path.POSITION)
                && MeshWriter.isFar(pose.position(), KEYS_NEAR)) {
            chain.add(new Pose.Trs(pose.position(), Quat.IDENTITY, Vec3.ONE));
            reframing = new Reframing(
                    Quat.IDENTITY, Vec3.of(pose.position().toJoml().negate()));
        }
        int driven = chain.size();
        chain.addAll(Shear.split(pose, !moves.isEmpty()));
        chain.set(driven, reframing.apply(chain.get(driven)));
        if (node.parent() == Excerpt.NO_PARENT && excerpt.up() == UpAxis.Z) {
            chain.set(0, Reframing.Z_UP_TO_Y_UP.apply(chain.get(0)));
            reframing = driven == 0 ? Reframing.Z_UP_TO_Y_UP : reframing;
        }
        int parent = node.parent();
        for (int link = 0; link < chain.size(); link++) {
            parent = link < chain.size() - 1 ? helper(parent, chain.get(link)) : attach(place, parent, chain.get(link));
            for (Channel move : link == driven ? moves : List.<Channel>of()) {
                animations.add(move, reframing, parent);
            }
        }
    }

    /** A tiled model is written as its finest tiles. */
    private void drawTiles(int place, Tiled.Whole model) {
        TileTree tree = model.tileset().tree;
        int[] finest = IntStream.range(0, tree.size()).filter(tree::isFinest).toArray();
        tileBytes += Arrays.stream(finest).mapToLong(tree::bytes).sum();
        if (tileBytes > MOST_TILE_BYTES) {
            throw Refusal.tooLarge("The tiled model of node "
                    + Refusal.quote(excerpt.nodes().get(place).id())
                    + " is too large for a GLB: the tiles take " + (tileBytes >> 20) + " MiB, and an export may have "
                    + (MOST_TILE_BYTES >> 20) + " MiB. Hide the node, or export others with node=.");
        }
        double[] toNode = model.toWorld(Affine.translation(Vec3.ZERO));
        double[] matrix = new double[Matrices.STRIDE];
        for (int tile : finest) {
            for (Piece piece : model.tileset().drawn(tile, model.coloring()).hold()) {
                piece.place(toNode, matrix);
                int parent = place;
                for (Pose.Trs link : Shear.split(Pose.Affine.of(Matrices.load(matrix, 0, new Matrix4d())), false)) {
                    parent = helper(parent, link);
                }
                Part part = new Part(SizedMesh.of(piece.mesh()), model.style().applyTo(piece.material()));
                put(parent, meshes.of(List.of(part), false, 0));
            }
        }
    }

    private void put(int place, MeshWriter.Written mesh) {
        nodes.get(mesh.placement().equals(Pose.IDENTITY) ? place : helper(place, mesh.placement()))
                .put("mesh", mesh.index());
    }

    private void draw(int place, List<Channel> morphs) {
        Excerpt.Node node = excerpt.nodes().get(place);
        Puppet puppet = Posing.puppet(node.own());
        MeshPose pose = node.meshPose();
        if (node.own().get(Particles.TYPE) != null) {
            warnings.add("glTF has no particles; they are points that stand still.");
        } else if (puppet != null && pose != null) {
            OptionalInt skin = puppet.skin() == null ? OptionalInt.empty() : skins.of(place, puppet.skin());
            if (puppet.skin() == null || skin.isPresent()) {
                drawRigged(place, pose, skin, morphs);
                return;
            }
            warnings.add("A skinned mesh whose joints are not all in one exported tree is fixed in its pose.");
        }
        put(place, meshes.of(pose == null ? node.parts() : frozen(node.parts(), pose), false, 0));
    }

    private void drawRigged(int place, MeshPose pose, OptionalInt skin, List<Channel> morphs) {
        double[] weights = Curves.copy(pose.weights());
        ObjectNode json = nodes.get(place)
                .put(
                        "mesh",
                        meshes.of(excerpt.nodes().get(place).parts(), skin.isPresent(), weights.length)
                                .index());
        skin.ifPresent(index -> json.put("skin", index));
        if (weights.length > 0) {
            GlbBuilder.putNumbers(json, "weights", weights);
            morphs.forEach(morph -> animations.add(morph, Reframing.NONE, place));
        }
    }

    private static List<Part> frozen(List<Part> parts, MeshPose pose) {
        return parts.stream()
                .map(part -> new Part(
                        new SizedMesh(
                                part.geometry().mesh().deformed(pose),
                                part.geometry().scale()),
                        part.material()))
                .toList();
    }

    private int helper(int parent, Pose.Trs pose) {
        return attach(add(GlbBuilder.object()), parent, pose);
    }

    private int attach(int node, int parent, Pose.Trs pose) {
        GlbBuilder.putPose(nodes.get(node), pose);
        (parent == Excerpt.NO_PARENT
                        ? scene.withArrayProperty("nodes")
                        : nodes.get(parent).withArrayProperty("children"))
                .add(node);
        return node;
    }

    private int add(ObjectNode node) {
        nodes.add(node);
        return glb.add("nodes", node);
    }
}
