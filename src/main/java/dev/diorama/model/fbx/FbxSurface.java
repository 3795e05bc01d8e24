package dev.diorama.model.fbx;

import dev.diorama.model.Srgb;
import dev.diorama.model.Surfaces;
import dev.diorama.model.fbx.file.FbxObject;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.joml.Vector3d;

/** The factors of a material. The physical materials of Maya and 3ds Max have their own, beside FBX's Phong model. */
final class FbxSurface {
    private static final String MAX = "3dsMax|Parameters|";
    private static final String MAX_PBR = "3dsMax|main|";

    static final List<String> COLOR_MAPS = List.of(
            "Maya|baseColor",
            "Maya|TEX_color_map",
            MAX + "base_color_map",
            MAX_PBR + "base_color_map",
            MAX_PBR + "baseColorMap",
            "DiffuseColor");
    static final List<String> EMISSIVE_MAPS = List.of(
            "Maya|emissionColor",
            "Maya|TEX_emissive_map",
            MAX + "emit_color_map",
            MAX + "emission_color_map",
            MAX_PBR + "emit_color_map",
            MAX_PBR + "emissionMap",
            "EmissiveColor");
    static final List<String> NORMAL_MAPS = List.of(
            "Maya|normalCamera",
            "Maya|TEX_normal_map",
            MAX + "geometry_normal_map",
            MAX_PBR + "norm_map",
            MAX_PBR + "normalMap",
            "NormalMap");
    static final List<String> OPACITY_MAPS = List.of(
            "Maya|opacity",
            MAX + "cutout_map",
            MAX + "geometry_opacity_map",
            MAX_PBR + "opacity_map",
            MAX_PBR + "AlphaMap",
            "TransparentColor",
            "TransparencyFactor");

    private final FbxObject material;
    private final boolean blender;
    private final Optional<String> baseColor;

    FbxSurface(FbxObject material, boolean blender) {
        this.material = material;
        this.blender = blender;
        baseColor = first(
                "Maya|baseColor", "Maya|base_color", MAX + "base_color", MAX_PBR + "basecolor", MAX_PBR + "baseColor");
    }

    /** Linear. A map takes the place of the colour, but not of its factor. */
    Vector3d color(boolean mapped) {
        double factor = baseColor.isPresent()
                ? number(1, "Maya|base", MAX + "base_weight")
                : material.number("DiffuseFactor", 1);
        String name = baseColor.or(() -> first("DiffuseColor", "Diffuse")).orElse("DiffuseColor");
        return (mapped ? new Vector3d(1) : linear(name, 0.6)).mul(fraction(factor));
    }

    /** Linear, and perhaps above 1. */
    Vector3d emissive(boolean mapped) {
        Optional<String> physical = first(
                "Maya|emissionColor",
                "Maya|emissive",
                MAX + "emit_color",
                MAX + "emission_color",
                MAX_PBR + "emit_color",
                MAX_PBR + "emissionColor");
        double factor = physical.isPresent()
                ? number(1, "Maya|emission", "Maya|emissive_intensity", MAX + "emission", MAX + "emission_weight")
                : material.number("EmissiveFactor", 1);
        return (mapped ? new Vector3d(1) : linear(physical.orElse("EmissiveColor"), 0)).mul(Math.max(0, factor));
    }

    double metallic() {
        // Blender keeps it in the reflection factor since 2.8, which is also the first to write a bump factor.
        return fraction(number(
                blender && material.has("BumpFactor") ? material.number("ReflectionFactor", 0) : 0,
                "Maya|metalness",
                "Maya|metallic",
                MAX + "metalness",
                MAX + "base_metalness",
                MAX_PBR + "metalness"));
    }

    double roughness() {
        double shininess =
                Math.max(0, number(material.number("ShininessExponent", 0), "ShininessExponent", "Shininess"));
        double given = number(
                blender ? 1 - Math.sqrt(shininess) / 10 : Surfaces.roughness(shininess),
                "Maya|specularRoughness",
                "Maya|roughness",
                MAX + "roughness",
                MAX + "specular_roughness",
                MAX_PBR + "roughness",
                MAX_PBR + "glossiness");
        boolean glossiness =
                material.number(MAX + "roughness_inv", 0) != 0 || material.number(MAX_PBR + "useGlossiness", 0) == 1;
        return fraction(glossiness ? 1 - given : given);
    }

    /** Exporters disagree on the transparent colour and its factor, so the plain opacity counts where there is one. */
    double opacity() {
        if (baseColor.isPresent()) {
            return fraction(mean("Maya|opacity", 1)
                    * (1 - number(0, "Maya|transmission", MAX + "transparency", MAX + "transmission_weight")));
        }
        if (material.has("Opacity")) {
            return fraction(material.number("Opacity", 1));
        }
        double factor = material.number("TransparencyFactor", 0);
        return fraction(1 - factor * (blender ? 1 : mean("TransparentColor", 1)));
    }

    /** Whether the file says outright how opaque it is. */
    boolean statesOpacity() {
        return baseColor.isPresent() || material.has("Opacity");
    }

    private double mean(String name, double absent) {
        Vector3d color = material.vector(name, material.number(name, absent));
        return (color.x + color.y + color.z) / 3;
    }

    private Vector3d linear(String name, double absent) {
        Vector3d color = material.vector(name, Double.NaN);
        if (Double.isNaN(color.x + color.y + color.z)) {
            return new Vector3d(absent);
        }
        // Blender writes its linear colours as they are.
        return blender
                ? color.max(new Vector3d())
                : new Vector3d(Srgb.toLinear(color.x), Srgb.toLinear(color.y), Srgb.toLinear(color.z));
    }

    private double number(double absent, String... names) {
        return first(names).map(name -> material.number(name, absent)).orElse(absent);
    }

    private Optional<String> first(String... names) {
        return Stream.of(names).filter(material::has).findFirst();
    }

    private static double fraction(double value) {
        return Math.max(0, Math.min(1, value));
    }
}
