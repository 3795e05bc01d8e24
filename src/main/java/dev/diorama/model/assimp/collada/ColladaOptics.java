package dev.diorama.model.assimp.collada;

import dev.diorama.model.convert.Optics;
import dev.diorama.scene.component.Light;
import java.util.function.Consumer;
import org.joml.Vector3d;
import tools.jackson.databind.node.ObjectNode;

/** Reads COLLADA's cameras and lights, which look down −Z as glTF's do. */
final class ColladaOptics {
    private final Optics optics;
    private final Consumer<String> warnings;
    private final double metresPerUnit;
    private final boolean blender;

    ColladaOptics(Element root, Optics optics, Consumer<String> warnings) {
        this.optics = optics;
        this.warnings = warnings;
        metresPerUnit = Element.number(root.get("asset", "unit").attribute("meter"), 0, 1);
        blender = root.get("asset", "contributor", "authoring_tool").text().startsWith("Blender");
    }

    /** False if the source is no camera or light. {@code position} is the node's in the model, in metres. */
    boolean put(Element source, ObjectNode node, Vector3d position) {
        Element camera = source.get("optics", "technique_common");
        for (Element kind : (camera.isPresent() ? camera : source.get("technique_common")).children()) {
            switch (kind.name()) {
                case "perspective", "orthographic" -> putCamera(kind, node);
                case "directional" -> putLight(source, kind, Light.Type.DIRECTIONAL, node, position);
                case "point" -> putLight(source, kind, Light.Type.POINT, node, position);
                case "spot" -> putLight(source, kind, Light.Type.SPOT, node, position);
                case "ambient" ->
                    warnings.accept("Ambient lights are left out: the scene's environment does their work.");
                default -> {
                    continue;
                }
            }
            return true;
        }
        return false;
    }

    private void putCamera(Element camera, ObjectNode node) {
        double near = metresPerUnit * camera.get("znear").number(0, 0);
        double far = metresPerUnit * camera.get("zfar").number(0, 0);
        double aspect = camera.get("aspect_ratio").number(0, 1);
        aspect = aspect > 0 ? aspect : 1;
        if (camera.name().equals("orthographic")) {
            double half = camera.get("ymag").number(0, camera.get("xmag").number(0, 0) / aspect);
            optics.orthographic(node, 2 * metresPerUnit * half, near, far);
        } else if (camera.get("yfov").isPresent()) {
            optics.perspective(node, Math.toRadians(camera.get("yfov").number(0, 0)), near, far);
        } else {
            optics.perspective(
                    node, Optics.vertical(Math.toRadians(camera.get("xfov").number(0, 0)), aspect), near, far);
        }
    }

    private void putLight(Element source, Element light, Light.Type type, ObjectNode node, Vector3d position) {
        Element rgb = light.get("color");
        Vector3d color = new Vector3d(rgb.number(0, 1), rgb.number(1, 1), rgb.number(2, 1));
        double intensity = source.get("extra", "technique", "intensity").number(0, 1);
        if (type != Light.Type.DIRECTIONAL && blender && color.get(color.maxComponent()) > 1) {
            intensity *= Optics.CANDELA_PER_BLENDER_WATT;
        } else if (type != Light.Type.DIRECTIONAL) {
            double distance = Optics.reach(position);
            double units = distance / metresPerUnit;
            double notSquare = light.get("constant_attenuation").number(0, 1)
                    + light.get("linear_attenuation").number(0, 0) * units;
            double attenuation = notSquare + light.get("quadratic_attenuation").number(0, 0) * units * units;
            intensity *= distance * distance / (attenuation > 0 ? attenuation : 1);
            if (notSquare != 0 || attenuation <= 0) {
                warnings.accept(Optics.FALL_OFF);
            }
        }
        double outer = Math.toRadians(light.get("falloff_angle").number(0, 180) / 2);
        optics.light(node, type, color, intensity, light.get("falloff_exponent").number(0, 0) > 0 ? 0 : outer, outer);
    }
}
