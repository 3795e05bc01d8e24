package dev.diorama.web.wire.node;

import static java.util.Objects.requireNonNullElse;

import dev.diorama.codec.Codecs;
import dev.diorama.codec.CommonForms;
import dev.diorama.geometry.shape.Shape;
import dev.diorama.geometry.shape.ShapeKind;
import dev.diorama.json.Value;
import dev.diorama.material.ColorBy;
import dev.diorama.material.Material;
import dev.diorama.material.MaterialOverride;
import dev.diorama.scene.component.Components;
import dev.diorama.scene.component.MeshRef;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Merges what a request says of a node into its components, as a JSON merge patch does. */
final class ComponentsInput {
    static final List<String> FIELDS = Stream.concat(
                    Stream.of("visible", "mesh", "material"),
                    Codecs.ALL.stream().map(codec -> codec.type().key()))
            .toList();

    static final List<String> MATERIAL_FIELDS = List.of(
            "color",
            "metallic",
            "roughness",
            "emissive",
            "opacity",
            "unlit",
            "doubleSided",
            "wireframe",
            "pointSize",
            "lineWidth",
            "texture",
            "textureHash",
            "alphaMode",
            "colorBy");
    private static final double WIDEST_PIXELS = 1024;

    private final BiFunction<String, @Nullable String, MaterialOverride.AssetImage> images;

    ComponentsInput(BiFunction<String, @Nullable String, MaterialOverride.AssetImage> images) {
        this.images = images;
    }

    Components whole(Value node) {
        return merge(node, Components.NONE, false);
    }

    Components patch(Value node, Components current) {
        return merge(node, current, true);
    }

    private Components merge(Value node, Components current, boolean isPatch) {
        Components.Builder merged = current.toBuilder();
        merged.visible = node.merged("visible", current.visible(), true, Value::bool);
        merged.mesh = node.merged("mesh", current.mesh(), mesh -> mesh(mesh, current.mesh()));
        merged.material = node.merged(
                "material",
                current.material(),
                material -> material(material, requireNonNullElse(current.material(), MaterialOverride.NONE)));
        Codecs.merge(node, isPatch ? current : null, merged);
        return withFrustumImage(merged.build(), node);
    }

    /** The camera's codec has only named it. */
    private Components withFrustumImage(Components own, Value node) {
        MaterialOverride.AssetImage named = own.frustumImage();
        if (named == null || named.image() != null) {
            return own;
        }
        Value id = node.required("camera").required("frustum").required("texture");
        return own.withFrustumImage(texture(id, named.hash().isEmpty() ? null : named.hash()));
    }

    private static MeshRef mesh(Value mesh, @Nullable MeshRef current) {
        mesh.expect(mesh.json().isObject(), "an object such as {\"shape\": \"box\"} or {\"id\": \"<mesh>\"}");
        Shape before = current instanceof MeshRef.BuiltIn builtIn ? builtIn.shape() : null;
        List<String> known = new ArrayList<>(List.of("shape", "id"));
        // Another kind of mesh starts afresh, and its patch may null the old kind's dimensions.
        if (before != null) {
            before.dimensions().keySet().stream()
                    .filter(name -> mesh.mentions(name) && mesh.get(name) == null)
                    .forEach(known::add);
        }
        if ("id".equals(mesh.atMostOne("id", "shape"))) {
            return new MeshRef.Stored(mesh.object(known).required("id").text());
        }
        ShapeKind kind = mesh.merged("shape", before == null ? null : before.kind(), s -> s.choice(ShapeKind.class));
        if (kind == null) {
            if (current != null && mesh.json().isEmpty()) {
                return current;
            }
            mesh.object(List.of("id", "shape", "size", "radius", "height"));
            throw mesh.invalid("needs a 'shape', or the 'id' of a stored mesh");
        }
        known.addAll(kind.dimensionNames());
        mesh.object(known);
        Map<String, List<Double>> dimensions = new HashMap<>();
        for (String name : kind.dimensionNames()) {
            List<Double> kept = before != null && before.kind() == kind
                    ? before.dimensions().get(name)
                    : null;
            List<Double> values = mesh.merged(name, kept, CommonForms::dimension);
            if (values != null) {
                dimensions.put(name, values);
            }
        }
        return new MeshRef.BuiltIn(mesh.located(() -> new Shape(kind, dimensions)));
    }

    private MaterialOverride material(Value material, MaterialOverride current) {
        Value hash = material.object(MATERIAL_FIELDS).get("textureHash");
        if (hash != null && !material.mentions("texture")) {
            throw hash.invalid("goes with a 'texture'");
        }
        return new MaterialOverride(
                material.merged("color", current.color(), Value::color),
                material.merged("metallic", current.metallic(), value -> value.between(0, 1)),
                material.merged("roughness", current.roughness(), value -> value.between(0, 1)),
                material.merged("emissive", current.emissive(), Value::glow),
                material.merged("opacity", current.opacity(), value -> value.between(0, 1)),
                material.merged("unlit", current.unlit(), Value::bool),
                material.merged("doubleSided", current.doubleSided(), Value::bool),
                material.merged("wireframe", current.wireframe(), Value::bool),
                material.merged("pointSize", current.pointSize(), ComponentsInput::pixels),
                material.merged("lineWidth", current.lineWidth(), ComponentsInput::pixels),
                material.merged("texture", current.texture(), id -> texture(id, hash == null ? null : hash.text())),
                material.merged("alphaMode", current.alphaMode(), value -> value.choice(Material.AlphaMode.class)),
                material.merged("colorBy", current.colorBy(), value -> value.choice(ColorBy.class)));
    }

    private static double pixels(Value value) {
        value.positive();
        return value.between(0, WIDEST_PIXELS);
    }

    private MaterialOverride.AssetImage texture(Value value, @Nullable String hash) {
        value.expect(value.json().isString(), "the id of an image asset");
        return value.located(() -> images.apply(value.text(), hash));
    }
}
