package dev.diorama.web.wire.sensor;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.diorama.codec.component.CameraJson;
import dev.diorama.geometry.math.Quat;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.json.JsonOutput;
import dev.diorama.render.sensor.SensorImage;
import dev.diorama.scene.component.Camera;
import dev.diorama.view.camera.ViewCamera;
import dev.diorama.view.list.DrawList;
import java.util.LinkedHashMap;
import java.util.Map;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.joml.Quaterniond;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.json.JsonWriteFeature;

/**
 * What is needed to read a capture's arrays.
 *
 * @param extrinsics from the world to OpenCV's camera axes, whichever axes the camera itself has
 */
public record CaptureJson(
        long revision,
        double time,
        int width,
        int height,
        String axes,
        CameraPose pose,
        Matrix4dc extrinsics,
        @JsonInclude(JsonInclude.Include.ALWAYS) CameraJson.@Nullable Intrinsics intrinsics,
        @Nullable Double orthoHeight,
        double near,
        double far,
        Map<Integer, String> nodes) {

    record CameraPose(Matrix4dc matrix, Vec3 position, Quat rotation) {}

    public static CaptureJson of(DrawList list, boolean openCvAxes, SensorImage image) {
        ViewCamera camera = list.camera();
        Matrix4d toWorld = camera.view(Vec3.ZERO)
                .invertAffine()
                .setTranslation(camera.eye().toJoml());
        if (openCvAxes) {
            toWorld.scale(1, -1, -1);
        }
        return new CaptureJson(
                list.revision(),
                list.time(),
                camera.width(),
                camera.height(),
                openCvAxes ? "opencv" : "opengl",
                new CameraPose(toWorld, camera.eye(), Quat.of(toWorld.getNormalizedRotation(new Quaterniond()))),
                camera.view(Vec3.ZERO).scaleLocal(1, -1, -1),
                intrinsics(camera),
                camera.lens() instanceof Camera.Orthographic lens ? lens.height() : null,
                camera.near(),
                camera.far(),
                nodes(image));
    }

    /** The {@code nodes} alone, in ASCII, for a PNG's text chunk. */
    public static byte[] legend(SensorImage image) {
        return JsonOutput.MAPPER
                .writer()
                .with(JsonWriteFeature.ESCAPE_NON_ASCII)
                .writeValueAsBytes(nodes(image));
    }

    private static Map<Integer, String> nodes(SensorImage image) {
        Map<Integer, String> nodes = new LinkedHashMap<>();
        image.nodes().forEach(node -> nodes.put(nodes.size() + 1, node));
        return nodes;
    }

    /** Those of the picture as it is drawn. Pixel centres are whole numbers, so its edge is at −0.5. */
    private static CameraJson.@Nullable Intrinsics intrinsics(ViewCamera camera) {
        int width = camera.width();
        int height = camera.height();
        if (camera.lens() instanceof Camera.Intrinsics own) {
            double x = (double) width / own.width();
            double y = (double) height / own.height();
            return new CameraJson.Intrinsics(
                    own.fx() * x, own.fy() * y, own.cx() * x + (x - 1) / 2, own.cy() * y + (y - 1) / 2, width, height);
        }
        if (camera.lens() instanceof Camera.Perspective lens) {
            double focal = height / (2 * Math.tan(Math.toRadians(lens.fovYDeg()) / 2));
            return new CameraJson.Intrinsics(focal, focal, (width - 1) / 2.0, (height - 1) / 2.0, width, height);
        }
        return null;
    }
}
