package dev.diorama.model.convert;

import dev.diorama.guard.Limits;
import dev.diorama.model.Srgb;
import dev.diorama.model.gltf.data.GlbBuilder;
import dev.diorama.scene.component.Light;
import org.joml.Vector3d;
import tools.jackson.databind.node.ObjectNode;

/** Gives glTF nodes cameras and lights. Lengths are in metres, and angles in radians. */
public final class Optics {
    /** Blender exports a lamp's power, which spreads over the whole sphere. */
    public static final double CANDELA_PER_BLENDER_WATT = 1 / (4 * Math.PI);

    public static final String FALL_OFF = "Lights that do not fade with the square of the distance do so here."
            + " They are as bright as in the file at the model's origin.";

    private final GlbBuilder glb;

    public Optics(GlbBuilder glb) {
        this.glb = glb;
    }

    /** The vertical field of view that goes with a horizontal one. */
    public static double vertical(double horizontal, double aspect) {
        return 2 * Math.atan(Math.tan(horizontal / 2) / aspect);
    }

    /** The distance at which a light at this place is made as bright as its file has it. */
    public static double reach(Vector3d position) {
        return position.length() > 1e-3 ? position.length() : 1;
    }

    public void perspective(ObjectNode node, double verticalAngle, double near, double far) {
        camera(node, "perspective", near, far).put("yfov", usable(verticalAngle));
    }

    public void orthographic(ObjectNode node, double height, double near, double far) {
        camera(node, "orthographic", near, far).put("ymag", usable(height / 2));
    }

    /** The colour is sRGB, and what it has above 1 goes into the intensity. A spot's angles are from its axis. */
    public void light(ObjectNode node, Light.Type type, Vector3d color, double intensity, double inner, double outer) {
        double excess = Math.max(1, color.get(color.maxComponent()));
        ObjectNode light = glb.light(node, type).put("intensity", usable(intensity * excess));
        GlbBuilder.putNumbers(
                light,
                "color",
                Srgb.toLinear(color.x / excess),
                Srgb.toLinear(color.y / excess),
                Srgb.toLinear(color.z / excess));
        if (type == Light.Type.SPOT) {
            light.putObject("spot").put("innerConeAngle", usable(inner)).put("outerConeAngle", usable(outer));
        }
    }

    private ObjectNode camera(ObjectNode node, String type, double near, double far) {
        ObjectNode camera = GlbBuilder.object().put("type", type);
        node.put("camera", glb.add("cameras", camera));
        return camera.putObject(type).put("znear", usable(near)).put("zfar", usable(far));
    }

    private static double usable(double number) {
        return Limits.isUsable(number) ? number : 0;
    }
}
