package dev.diorama.model.export;

import static java.util.Objects.requireNonNullElse;

import dev.diorama.guard.Limits;
import dev.diorama.model.gltf.data.GlbBuilder;
import dev.diorama.scene.component.Camera;
import dev.diorama.scene.component.Light;
import java.util.Set;
import tools.jackson.databind.node.ObjectNode;

/** Writes cameras and lights. */
final class OpticsWriter {

    // For cameras that leave their range to be fitted to the view, which glTF cannot.
    private static final double NEAR = 0.01;
    private static final double FAR = 10_000;

    private final GlbBuilder glb;
    private final Set<String> warnings;

    OpticsWriter(GlbBuilder glb, Set<String> warnings) {
        this.glb = glb;
        this.warnings = warnings;
    }

    void addCamera(ObjectNode node, Camera camera) {
        Double far = camera.far();
        double near = requireNonNullElse(camera.near(), far == null ? NEAR : Math.min(NEAR, far / 2));
        ObjectNode json = GlbBuilder.object();
        ObjectNode lens;
        if (camera.lens() instanceof Camera.Orthographic parallel) {
            near = Math.max(0, near);
            far = far == null || far <= near ? Math.max(FAR, 2 * near) : far;
            lens = json.put("type", "orthographic")
                    .putObject("orthographic")
                    .put("xmag", parallel.height() / 2)
                    .put("ymag", parallel.height() / 2);
        } else {
            lens = json.put("type", "perspective").putObject("perspective");
            addAngles(lens, camera.lens());
        }
        lens.put("znear", near);
        if (far != null) {
            lens.put("zfar", far);
        }
        node.put("camera", glb.add("cameras", json));
    }

    private void addAngles(ObjectNode json, Camera.Lens lens) {
        if (lens instanceof Camera.Intrinsics pinhole) {
            double height = pinhole.height() / pinhole.fy();
            json.put("yfov", 2 * Math.atan(height / 2)).put("aspectRatio", pinhole.width() / pinhole.fx() / height);
            if (pinhole.bending() != null) {
                warnings.add("glTF's cameras have no distortion; it is left out.");
            }
            if (Math.abs(2 * pinhole.cx() + 1 - pinhole.width()) > 1
                    || Math.abs(2 * pinhole.cy() + 1 - pinhole.height()) > 1) {
                warnings.add("glTF's cameras have no principal point; cx and cy are left out.");
            }
        } else {
            json.put("yfov", Math.toRadians(((Camera.Perspective) lens).fovYDeg()));
        }
    }

    void addLight(ObjectNode node, Light light) {
        double brightness = MaterialWriter.brightness(light.color());
        ObjectNode json = glb.light(node, light.type())
                .put("intensity", Math.min(Limits.LARGEST_NUMBER, light.intensity() * brightness));
        GlbBuilder.putNumbers(json, "color", MaterialWriter.rgb(light.color(), brightness));
        if (light.range() != null && light.type() != Light.Type.DIRECTIONAL) {
            json.put("range", light.range());
        }
        if (light.type() == Light.Type.SPOT) {
            double outer = Math.toRadians(light.outerConeDeg());
            // The inner angle has to be the smaller, also as a float.
            json.putObject("spot")
                    .put("outerConeAngle", outer)
                    .put("innerConeAngle", Math.min(Math.toRadians(light.innerConeDeg()), outer * (1 - 1e-6)));
        }
        if (light.scope() == Light.Scope.PARENT) {
            warnings.add("glTF's lights have no scope; they light everything.");
        }
    }
}
