package dev.diorama.model.urdf;

import dev.diorama.geometry.math.Pose;
import dev.diorama.material.Color;
import dev.diorama.material.Material;
import dev.diorama.material.Slot;
import dev.diorama.model.Loading;
import dev.diorama.model.Model;
import dev.diorama.model.Models;
import dev.diorama.model.SideFiles;
import dev.diorama.model.Text;
import dev.diorama.scene.component.Part;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.joml.Matrix4d;

/**
 * A mesh that a URDF names, without its hierarchy.
 *
 * @param pieces its parts, by where they lie
 * @param hasColors whether it keeps its own look, whatever the URDF's material is
 */
record MeshFile(Map<Pose.Affine, List<Part>> pieces, boolean hasColors) {
    private static final Pattern UP_AXIS = Pattern.compile("<up_axis>\\s*+([XZ])_UP");
    private static final int SEARCHED = 1 << 20;
    private static final Set<String> GLTF = Set.of("glb", "gltf");

    /** In linear light. Exporters give a mesh with no material a grey that is lighter. */
    private static final double DARKEST_BLANK = 0.2;

    static MeshFile read(String path, byte[] file, SideFiles files, Loading loading) {
        Model model = Models.readPart(path, withoutUpAxis(file, loading), files, loading);
        String format = model.format().extension();

        Map<Pose.Affine, List<Part>> pieces = new LinkedHashMap<>();
        // As in RViz, glTF alone is turned from Y up to Z up.
        model.forEachShown(new Matrix4d(), GLTF.contains(format), (node, world) -> {
            if (!node.parts().isEmpty()) {
                pieces.computeIfAbsent(Pose.Affine.of(world), first -> new ArrayList<>())
                        .addAll(node.parts());
            }
        });
        pieces.replaceAll((place, parts) -> List.copyOf(parts));
        List<Part> parts = pieces.values().stream().flatMap(List::stream).toList();
        return new MeshFile(pieces, !format.equals("stl") && !isBlank(parts));
    }

    /** ROS takes a COLLADA file's coordinates as they are written, and Assimp does that for one that has Y up. */
    private static byte[] withoutUpAxis(byte[] file, Loading loading) {
        byte[] text = Text.withoutMark(file);
        Matcher axis = UP_AXIS.matcher(Text.start(text, SEARCHED));
        if (!XmlText.couldStart(text) || !axis.find()) {
            return file;
        }
        loading.reserve(text.length);
        byte[] changed = text.clone();
        changed[axis.start(1)] = 'Y';
        return changed;
    }

    private static boolean isBlank(List<Part> parts) {
        return parts.stream().allMatch(part -> {
            Material material = part.material();
            Color color = material.color();
            return color.equals(parts.get(0).material().color())
                    && color.red() == color.green()
                    && color.red() == color.blue()
                    && color.red() > DARKEST_BLANK
                    && material.texture(Slot.COLOR) == null
                    && part.geometry().mesh().colors() == null;
        });
    }
}
