package dev.diorama.render.gpu;

import static dev.diorama.render.gpu.Feature.ANISOTROPY;
import static dev.diorama.render.gpu.Feature.BLEND;
import static dev.diorama.render.gpu.Feature.CLEARCOAT;
import static dev.diorama.render.gpu.Feature.COLORS;
import static dev.diorama.render.gpu.Feature.DEFORMED;
import static dev.diorama.render.gpu.Feature.IRIDESCENCE;
import static dev.diorama.render.gpu.Feature.LAYERED;
import static dev.diorama.render.gpu.Feature.LINES;
import static dev.diorama.render.gpu.Feature.LIT;
import static dev.diorama.render.gpu.Feature.MASK;
import static dev.diorama.render.gpu.Feature.NORMALS;
import static dev.diorama.render.gpu.Feature.PARTICLES;
import static dev.diorama.render.gpu.Feature.POINTS;
import static dev.diorama.render.gpu.Feature.SECOND_UVS;
import static dev.diorama.render.gpu.Feature.SHEEN;
import static dev.diorama.render.gpu.Feature.SPECULAR;
import static dev.diorama.render.gpu.Feature.TANGENTS;
import static dev.diorama.render.gpu.Feature.TRANSMISSION;
import static dev.diorama.render.gpu.Feature.UVS;

import dev.diorama.geometry.mesh.Attribute;
import dev.diorama.geometry.mesh.Mesh;
import dev.diorama.geometry.mesh.Primitive;
import dev.diorama.geometry.rig.MeshPose;
import dev.diorama.material.Color;
import dev.diorama.material.Factor;
import dev.diorama.material.Material;
import dev.diorama.material.Material.AlphaMode;
import dev.diorama.material.Slot;
import dev.diorama.material.Texture;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * All that items must share to be drawn in one call; the rest of a material travels with each instance. The page's
 * counterpart is draw-state.js.
 *
 * @param drawnAs the mesh's own primitive, or lines for a wireframe
 */
public record DrawState(
        Mesh mesh,
        @Nullable MeshPose pose,
        Primitive drawnAs,
        Set<Feature> features,
        Finish finish,
        boolean isBlended,
        boolean cullsBackFaces,
        boolean clockwise) {
    /** The features that decide where an item is, and not how it is lit. */
    private static final Set<Feature> OF_OUTLINE =
            EnumSet.of(POINTS, Feature.SPLATS, LINES, PARTICLES, DEFORMED, MASK, BLEND);

    static DrawState of(Mesh mesh, @Nullable MeshPose pose, Material material, boolean mirrored) {
        Primitive drawnAs =
                material.wireframe() && mesh.primitive() == Primitive.TRIANGLES ? Primitive.LINES : mesh.primitive();
        boolean solid = drawnAs == Primitive.TRIANGLES;
        boolean particles = drawnAs == Primitive.POINTS && mesh.has(Attribute.SIZES);
        // Not a wireframe: on a sharp edge two lines with different normals would fight for the same pixels.
        boolean lit =
                !material.unlit() && (mesh.primitive() == Primitive.TRIANGLES ? solid : mesh.has(Attribute.NORMALS));

        Set<Feature> features = EnumSet.noneOf(Feature.class);
        addIf(features, PARTICLES, particles);
        addIf(features, POINTS, drawnAs == Primitive.POINTS && !particles);
        addIf(features, Feature.SPLATS, material.splatSize() != null);
        addIf(features, LINES, drawnAs == Primitive.LINES);
        addIf(features, DEFORMED, pose != null && mesh.has(Attribute.RIG));
        addIf(features, COLORS, mesh.has(Attribute.COLORS));
        addIf(features, LIT, lit);
        addIf(features, NORMALS, lit && mesh.has(Attribute.NORMALS));
        addIf(features, SPECULAR, lit && !hasUsualReflectance(material));
        addIf(features, MASK, material.alphaMode() == AlphaMode.MASK);
        addIf(features, BLEND, material.alphaMode() == AlphaMode.BLEND);
        addIf(features, LAYERED, material.isBlended());
        if (lit && solid) {
            addLayers(features, material, mesh.has(Attribute.UVS));
        }

        Finish finish = Finish.of(
                material,
                (slot, texture) -> shows(slot, material, features, lit && solid)
                        && (texture.uvSet() == 0
                                ? particles || mesh.has(Attribute.UVS)
                                : solid && mesh.has(Attribute.SECOND_UVS)));
        boolean oriented = features.contains(ANISOTROPY)
                || finish.maps().containsKey(Slot.NORMAL)
                || finish.maps().containsKey(Slot.CLEARCOAT_NORMAL);
        addIf(features, TANGENTS, oriented && mesh.has(Attribute.NORMALS) && mesh.has(Attribute.TANGENTS));
        addIf(features, UVS, oriented);
        addCoordinates(features, finish);
        // In glTF a volume's surface has one side, whatever the material says.
        boolean enclosesVolume = features.contains(TRANSMISSION) && material.factor(Factor.THICKNESS) > 0;
        return new DrawState(
                mesh,
                features.contains(DEFORMED) ? pose : null,
                drawnAs,
                features,
                finish,
                material.isBlended(),
                solid && (!material.doubleSided() || enclosesVolume),
                solid && mirrored);
    }

    private static boolean hasUsualReflectance(Material material) {
        return material.factor(Factor.IOR) == Factor.IOR.byDefault()
                && material.factor(Factor.SPECULAR) == Factor.SPECULAR.byDefault()
                && material.specularColor().equals(Color.WHITE);
    }

    private static void addLayers(Set<Feature> features, Material material, boolean hasUvs) {
        Color sheen = material.sheenColor();
        addIf(features, CLEARCOAT, material.factor(Factor.CLEARCOAT) > 0);
        addIf(features, TRANSMISSION, material.isTransmissive());
        addIf(features, ANISOTROPY, hasUvs && material.factor(Factor.ANISOTROPY) > 0);
        addIf(features, IRIDESCENCE, material.factor(Factor.IRIDESCENCE) > 0);
        addIf(features, SHEEN, sheen.red() + sheen.green() + sheen.blue() > 0);
    }

    private static boolean shows(Slot slot, Material material, Set<Feature> features, boolean shaded) {
        return switch (slot) {
            case COLOR -> true;
            case EMISSIVE -> !material.unlit();
            case METALLIC_ROUGHNESS, NORMAL, OCCLUSION, SPECULAR, SPECULAR_COLOR -> shaded;
            case CLEARCOAT, CLEARCOAT_ROUGHNESS, CLEARCOAT_NORMAL -> features.contains(CLEARCOAT);
            case TRANSMISSION, THICKNESS -> features.contains(TRANSMISSION);
            case SHEEN_COLOR -> features.contains(SHEEN);
            case ANISOTROPY -> features.contains(ANISOTROPY);
        };
    }

    private static void addCoordinates(Set<Feature> features, Finish finish) {
        for (Texture texture : finish.maps().values()) {
            features.add(UVS);
            addIf(features, SECOND_UVS, texture.uvSet() == 1);
        }
    }

    static void addIf(Set<Feature> features, Feature feature, boolean wanted) {
        if (wanted) {
            features.add(feature);
        }
    }

    public boolean has(Feature feature) {
        return features.contains(feature);
    }

    public boolean hasEyeDome() {
        return has(Feature.SPLATS) && !isBlended;
    }

    /** Glass lets the light through, and what is not lit takes no part in lighting. */
    public boolean castsShadows() {
        return drawnAs == Primitive.TRIANGLES && has(LIT) && !has(TRANSMISSION);
    }

    /** This state for a pass that needs only to know where the item is. It takes few variants of the shaders. */
    public DrawState outline() {
        return unlit(cullsBackFaces);
    }

    /** The outline for the sensor pass, with what else that is to write. */
    public DrawState sensed(boolean normals, boolean slopes) {
        DrawState outline = outline();
        Set<Feature> more = EnumSet.noneOf(Feature.class);
        more.addAll(outline.features);
        addIf(more, Feature.SENSED_NORMALS, normals);
        addIf(more, NORMALS, normals && drawnAs == Primitive.TRIANGLES && mesh.has(Attribute.NORMALS));
        addIf(more, Feature.SENSED_SLOPES, slopes);
        return new DrawState(mesh, pose, drawnAs, more, outline.finish, isBlended, cullsBackFaces, clockwise);
    }

    /** The outline of both faces: a sheet shades the ground whichever way it is turned. */
    public DrawState silhouette() {
        return unlit(false);
    }

    private DrawState unlit(boolean culls) {
        boolean colored = has(MASK) || has(BLEND);
        Set<Feature> kept = EnumSet.copyOf(OF_OUTLINE);
        addIf(kept, COLORS, colored);
        kept.retainAll(features);
        Texture map = colored ? finish.maps().get(Slot.COLOR) : null;
        Finish plain = finish.withMaps(map == null ? Map.of() : Map.of(Slot.COLOR, map));
        addCoordinates(kept, plain);
        return new DrawState(mesh, pose, drawnAs, kept, plain, isBlended, culls, clockwise);
    }
}
