package dev.diorama.model.obj;

import dev.diorama.geometry.math.Pose;
import dev.diorama.geometry.mesh.Mesh;
import dev.diorama.geometry.mesh.MeshMode;
import dev.diorama.geometry.mesh.SizedMesh;
import dev.diorama.geometry.polygon.Polygons;
import dev.diorama.guard.Memory;
import dev.diorama.guard.Refusal;
import dev.diorama.material.Material;
import dev.diorama.material.Slot;
import dev.diorama.model.Edition;
import dev.diorama.model.Loading;
import dev.diorama.model.Model;
import dev.diorama.model.ModelTally;
import dev.diorama.model.Name;
import dev.diorama.model.SideFiles;
import dev.diorama.model.Surfaces;
import dev.diorama.model.Text;
import dev.diorama.model.Words;
import dev.diorama.scene.component.Part;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** Reads OBJ. Each object or group that draws something becomes a node, with a part for each of its materials. */
public final class ObjReader {
    private static final int MOST_LINES_BEFORE_A_VERTEX = 1000;
    private static final int BYTES_PER_MESH = 2048;
    private static final Pattern NUMBER_START = Pattern.compile("[-+]?[.,]?\\d");

    private record Group(String object, String name) {
        String title() {
            return name.isEmpty() ? object : name;
        }
    }

    private final Words words;
    private final Loading loading;
    private final ObjVertices lists;
    private final MtlLibrary library;
    private final Map<Group, Map<ObjMesh.Kind, ObjMesh>> groups = new LinkedHashMap<>();

    // The corners of the current statement.
    private final IntArrayList positions = new IntArrayList();
    private final IntArrayList uvs = new IntArrayList();
    private final IntArrayList normals = new IntArrayList();

    private Group group = new Group("", "");
    private @Nullable String material;
    private @Nullable ObjMesh current;
    private int smoothing;
    private long meshCount;

    private ObjReader(byte[] text, SideFiles files, Loading loading) {
        this.loading = loading;
        words = new Words(text, "The OBJ", loading.edition());
        lists = new ObjVertices(loading);
        library = new MtlLibrary(files, loading);
    }

    /** The format has no mark, so this looks for a vertex among the first statements. */
    public static boolean recognises(byte[] text) {
        // Binary files have zeros, but so do comments that were written from a C string.
        if (Text.start(text, 256).lines().anyMatch(line -> !line.startsWith("#") && line.indexOf(0) >= 0)) {
            return false;
        }
        Words words = new Words(text, "The OBJ", Edition.NEWEST);
        for (int lines = 0; lines < MOST_LINES_BEFORE_A_VERTEX && words.findWord(); lines++) {
            if ((words.take("v") || words.take("vn") || words.take("vt"))
                    && NUMBER_START.matcher(words.word()).lookingAt()) {
                return true;
            }
            words.skipLine();
        }
        return false;
    }

    public static Model read(byte[] text, SideFiles files, Loading loading) {
        Memory.reserve(3L * text.length, "Reading the OBJ");
        ObjReader reader = new ObjReader(text, files, loading);
        for (; !reader.words.isAtEnd(); reader.words.skipLine()) {
            if (reader.words.hasWord()) {
                reader.readStatement();
            } else if (reader.words.takeComment("#mrgb")) {
                reader.lists.polypaint.read(reader.words.rest());
            }
        }
        reader.lists.polypaint.check(reader.lists.count());
        return ModelTally.model(ObjFormat.FORMAT, null, reader.nodes(), List.of(), loading);
    }

    private void readStatement() {
        if (words.take("v")) {
            lists.readPosition(words);
        } else if (words.take("f")) {
            readFace();
        } else if (words.take("vt")) {
            lists.readUv(words);
        } else if (words.take("vn")) {
            lists.readNormal(words);
        } else {
            readRareStatement(words.keyword());
        }
    }

    private void readRareStatement(String keyword) {
        switch (keyword) {
            case "l" -> readLine();
            case "p" -> {
                readCorners();
                positions.forEach(
                        position -> mesh(MeshMode.POINTS, false).add(position, ObjVertices.NONE, ObjVertices.NONE));
            }
            case "o" -> select(new Group(words.statement(), ""), material);
            case "g" -> select(new Group(group.object(), words.statement()), material);
            case "usemtl" -> select(group, words.statement());
            case "mtllib" -> library.add(words.statement());
            case "s" -> {
                String name = words.word();
                smoothing = name.isEmpty() || name.equals("0") || name.equalsIgnoreCase("off") ? 0 : name.hashCode();
            }
            case "curv", "curv2", "surf" ->
                loading.warn("Free-form curves and surfaces are left out; export them as polygons.");
            case "vp",
                    "cstype",
                    "deg",
                    "parm",
                    "trim",
                    "hole",
                    "end",
                    "mg",
                    "usemap",
                    "maplib",
                    "lod",
                    "shadow_obj",
                    "trace_obj" -> {}
            default -> {
                if (!library.readInline(keyword, words)) {
                    loading.warn("The statement "
                            + Refusal.quote(Name.decode(keyword).text()) + " is unknown, and is ignored.");
                }
            }
        }
    }

    private void select(Group newGroup, @Nullable String newMaterial) {
        group = newGroup;
        material = newMaterial;
        current = null;
    }

    private void readFace() {
        readCorners();
        if (positions.size() < 3) {
            loading.warn("Faces with fewer than three corners are left out.");
            return;
        }
        boolean hasNormals = normals.getInt(0) != ObjVertices.NONE;
        if (!hasNormals && smoothing != 0) {
            Vector3d area = area();
            for (int i = 0; i < positions.size(); i++) {
                normals.set(i, lists.smooth(positions.getInt(i), smoothing, area));
            }
        }
        ObjMesh mesh = mesh(MeshMode.TRIANGLES, hasNormals || smoothing != 0);
        for (int corner : Polygons.triangulate(lists.positions.elements(), positions)) {
            mesh.add(positions.getInt(corner), uvs.getInt(corner), normals.getInt(corner));
        }
    }

    private Vector3d area() {
        Vector3d origin = position(0);
        Vector3d area = new Vector3d();
        for (int i = 2; i < positions.size(); i++) {
            area.add(position(i - 1).sub(origin).cross(position(i).sub(origin)));
        }
        return area;
    }

    private Vector3d position(int corner) {
        double[] all = lists.positions.elements();
        int at = 3 * positions.getInt(corner);
        return new Vector3d(all[at], all[at + 1], all[at + 2]);
    }

    private void readLine() {
        readCorners();
        for (int i = 1; i < positions.size(); i++) {
            ObjMesh mesh = mesh(MeshMode.LINES, false);
            mesh.add(positions.getInt(i - 1), uvs.getInt(i - 1), ObjVertices.NONE);
            mesh.add(positions.getInt(i), uvs.getInt(i), ObjVertices.NONE);
        }
    }

    private void readCorners() {
        positions.clear();
        uvs.clear();
        normals.clear();
        while (words.hasWord()) {
            int written = words.integer();
            int position = resolve(written, lists.count());
            if (position == ObjVertices.NONE) {
                throw words.damaged("names vertex " + written + ", but " + lists.count() + " come before it");
            }
            if (positions.size() > 4) {
                loading.reserve(8L * Integer.BYTES);
            }
            positions.add(position);
            boolean more = words.take('/');
            boolean skipsUv = more && words.take('/');
            uvs.add(more && !skipsUv ? optional(lists.uvs.size() / 2, "texture coordinates") : ObjVertices.NONE);
            normals.add(skipsUv || words.take('/') ? optional(lists.normals.size() / 3, "normals") : ObjVertices.NONE);
            if (words.isInWord()) {
                throw words.unexpected("an index");
            }
        }
    }

    /** Exporters leave these indices in even where they wrote no list. */
    private int optional(int count, String list) {
        if (!words.isInWord()) {
            return ObjVertices.NONE;
        }
        int index = resolve(words.integer(), count);
        if (index == ObjVertices.NONE) {
            loading.warn("Some faces name " + list + " that the file does not have; those are ignored.");
        }
        return index;
    }

    /** Indices count from 1, or back from the end. */
    private static int resolve(int written, int count) {
        int index = written < 0 ? count + written : written - 1;
        return index >= 0 && index < count ? index : ObjVertices.NONE;
    }

    private ObjMesh mesh(MeshMode mode, boolean hasNormals) {
        if (current == null || current.kind().mode() != mode || current.kind().hasNormals() != hasNormals) {
            current = groups.computeIfAbsent(group, any -> new LinkedHashMap<>())
                    .computeIfAbsent(new ObjMesh.Kind(material, mode, hasNormals), kind -> {
                        loading.limits().checkNodes(++meshCount);
                        loading.reserve(BYTES_PER_MESH);
                        return new ObjMesh(kind, lists, loading);
                    });
        }
        return current;
    }

    private List<Model.Node> nodes() {
        if (groups.isEmpty()) {
            // Vertices alone are a point cloud. As in a PLY, normals light only those without colours.
            boolean lit = lists.colors.isEmpty()
                    && lists.polypaint.isEmpty()
                    && lists.normals.size() == lists.positions.size();
            for (int i = 0; i < lists.count(); i++) {
                mesh(MeshMode.POINTS, lit).add(i, ObjVertices.NONE, lit ? i : ObjVertices.NONE);
            }
        }
        library.complete(groups.values().stream()
                .flatMap(meshes -> meshes.keySet().stream())
                .map(ObjMesh.Kind::material)
                .filter(Objects::nonNull)
                .collect(Collectors.toSet()));
        Charset encoding =
                Text.encodingOf(groups.keySet().stream().map(Group::title).collect(Collectors.joining("\n")));
        List<Model.Node> nodes = new ArrayList<>();
        groups.forEach((key, meshes) -> {
            String name = Name.decode(key.title(), encoding).text();
            nodes.add(Model.Node.plain(
                    nodes.size(),
                    -1,
                    name.isEmpty() ? null : name,
                    Pose.IDENTITY,
                    meshes.values().stream().map(this::part).toList()));
        });
        return List.copyOf(nodes);
    }

    private Part part(ObjMesh collected) {
        Material named = library.find(collected.kind().material());
        // ZBrush exports its polypaint beside the texture that was made of it.
        Mesh mesh = collected.build(named == null || named.texture(Slot.COLOR) == null);
        return named == null ? Surfaces.part(mesh) : new Part(SizedMesh.of(mesh), named);
    }
}
