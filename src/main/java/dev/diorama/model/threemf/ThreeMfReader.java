package dev.diorama.model.threemf;

import dev.diorama.geometry.math.Pose;
import dev.diorama.geometry.math.Quat;
import dev.diorama.geometry.math.UpAxis;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.guard.Refusal;
import dev.diorama.model.Loading;
import dev.diorama.model.Model;
import dev.diorama.model.ModelTally;
import dev.diorama.model.SideFiles;
import dev.diorama.model.Text;
import dev.diorama.model.Zip;
import dev.diorama.scene.component.Part;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;

/**
 * Reads 3MF. Node 0 scales its unit to metres, and holds a node for each item that it builds. It is not left to Assimp,
 * which misses the objects that slicers keep in files of their own.
 */
public final class ThreeMfReader {
    private static final int BYTES_PER_NODE = 400;
    private static final String RELATIONSHIPS = "_rels/.rels";

    private record Pending(ModelPart.Reference reference, int parent, int depth, boolean printed) {}

    private record Key(String path, int object) {}

    private final SideFiles files;
    private final Loading loading;
    private final SlicerVolumes volumes;
    private final Map<String, ModelPart> read = new HashMap<>();
    private final Map<Key, List<Part>> parts = new HashMap<>();
    private final List<Model.Node> nodes = new ArrayList<>();
    private long placed;
    private long objects;

    private ThreeMfReader(Zip zip, Loading loading) {
        files = zip.beside("");
        volumes = new SlicerVolumes(zip, loading);
        this.loading = loading;
    }

    public static boolean recognises(Zip zip) {
        return firstModel(zip).isPresent();
    }

    public static Model read(Zip zip, Loading loading) {
        ThreeMfReader reader = new ThreeMfReader(zip, loading);
        reader.build(rootPath(zip));
        return ModelTally.model(ThreeMfFormat.FORMAT, UpAxis.Z, List.copyOf(reader.nodes), List.of(), loading);
    }

    private static String rootPath(Zip zip) {
        if (zip.paths().contains(RELATIONSHIPS)) {
            for (Xml xml = new Xml(zip.read(RELATIONSHIPS), RELATIONSHIPS); xml.next(); ) {
                if (xml.name().equals("Relationship") && xml.text("Type").endsWith("/3dmodel")) {
                    return xml.text("Target");
                }
            }
        }
        return firstModel(zip).orElseThrow();
    }

    private static Optional<String> firstModel(Zip zip) {
        return zip.paths().stream()
                .filter(path -> path.matches("(?i)3D/[^/]*\\.model"))
                .findFirst();
    }

    private void build(String rootPath) {
        ModelPart root = file(rootPath);
        nodes.add(Model.Node.plain(
                0,
                -1,
                null,
                new Pose.Trs(Vec3.ZERO, Quat.IDENTITY, new Vec3(root.metres, root.metres, root.metres)),
                List.of()));
        Deque<Pending> pending = new ArrayDeque<>();
        enqueue(root.build, 0, 2, place -> true, pending);
        while (!pending.isEmpty()) {
            Pending next = pending.remove();
            ModelPart.Reference reference = next.reference();
            ModelPart file = file(reference.path());
            ModelPart.Shape shape = file.shapes.get(reference.object());
            if (shape == null) {
                throw Refusal.invalid("The 3MF is damaged: " + Refusal.quote(reference.path()) + " has no object "
                        + reference.object() + ".");
            }
            // Depth without a cycle takes an object for each level.
            if (next.depth() - 1 > objects) {
                throw Refusal.invalid(
                        "The 3MF is damaged: object " + reference.object() + " is among its own components.");
            }
            loading.limits().checkHierarchyDepth(next.depth());
            boolean inRoot = reference.path().equals(rootPath);
            // A volume that is not printed keeps its node, so that the others keep their indices.
            List<Part> drawn = !next.printed()
                    ? List.of()
                    : parts.computeIfAbsent(
                            new Key(reference.path(), reference.object()),
                            key -> new ShapeParts(
                                            file,
                                            inRoot ? volumes.printed(reference.object(), shape) : shape,
                                            files,
                                            loading)
                                    .make());
            count(Math.max(0, drawn.size() - 1));
            enqueue(
                    shape.components(),
                    nodes.size(),
                    next.depth() + 1,
                    place -> next.printed()
                            && (!inRoot
                                    || volumes.isPrinted(
                                            reference.object(),
                                            place,
                                            shape.components().get(place).object())),
                    pending);
            nodes.add(Model.Node.plain(nodes.size(), next.parent(), shape.name(), reference.pose(), drawn));
        }
    }

    private void enqueue(
            List<ModelPart.Reference> references, int parent, int depth, IntPredicate printed, Deque<Pending> pending) {
        count(references.size());
        for (int place = 0; place < references.size(); place++) {
            pending.add(new Pending(references.get(place), parent, depth, printed.test(place)));
        }
    }

    private void count(int more) {
        placed += more;
        loading.limits().checkNodes(placed);
        loading.reserve((long) BYTES_PER_NODE * more);
    }

    private ModelPart file(String path) {
        return read.computeIfAbsent(path, any -> {
            byte[] content = files.find(Text.unescaped(path));
            if (content == null) {
                throw Refusal.invalid("The 3MF is damaged: it has no " + Refusal.quote(path) + ".");
            }
            loading.count(content.length);
            ModelPart file = new ModelPart(path, content, loading);
            objects += file.shapes.size();
            return file;
        });
    }
}
