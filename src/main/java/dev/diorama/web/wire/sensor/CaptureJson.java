package dev.diorama.web.wire.sensor;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.diorama.codec.component.CameraJson;
import dev.diorama.geometry.math.Aabb;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.json.JsonOutput;
import dev.diorama.render.sensor.Areas;
import dev.diorama.render.sensor.SensorImage;
import dev.diorama.scene.component.Camera;
import dev.diorama.view.camera.ViewCamera;
import dev.diorama.view.list.DrawList;
import dev.diorama.view.sensor.SensedObjects;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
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
        SensorPose pose,
        Matrix4dc extrinsics,
        @JsonInclude(JsonInclude.Include.ALWAYS) CameraJson.@Nullable Intrinsics intrinsics,
        @Nullable Double orthoHeight,
        double near,
        double far,
        @Nullable Map<Integer, String> nodes,
        @Nullable List<Seen> objects) {

    /** What a data set says of one object. {@code pose} takes its own space to OpenCV's camera axes. */
    public record Seen(
            int number,
            String node,
            List<Integer> box,
            List<Integer> fullBox,
            double visibleFraction,
            Matrix4dc pose,
            @Nullable Aabb bounds) {}

    public static CaptureJson of(
            DrawList list, boolean openCvAxes, @Nullable List<String> nodes, @Nullable List<Seen> objects) {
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
                SensorPose.of(toWorld),
                camera.view(Vec3.ZERO).scaleLocal(1, -1, -1),
                intrinsics(camera),
                camera.lens() instanceof Camera.Orthographic lens ? lens.height() : null,
                camera.near(),
                camera.far(),
                nodes == null ? null : ArrayZip.legend(nodes),
                objects);
    }

    /** {@code whole} has the pixels that each of the image's nodes would cover if nothing hid it. */
    public static List<Seen> objects(ViewCamera camera, SensorImage image, Areas whole, SensedObjects objects) {
        Areas shown = image.areas();
        // A list that 'maxItems' has cut may lack a part that shows.
        whole.include(shown);
        Matrix4d toCamera = camera.view(camera.eye()).scaleLocal(1, -1, -1);
        return IntStream.range(0, image.nodes().size())
                .mapToObj(place -> {
                    String node = image.nodes().get(place);
                    Matrix4d fromEye = objects.world(node)
                            .translateLocal(camera.eye().toJoml().negate());
                    return new Seen(
                            place + 1,
                            node,
                            shown.box(place),
                            whole.box(place),
                            (double) shown.count(place) / whole.count(place),
                            toCamera.mulAffine(fromEye, fromEye),
                            objects.bounds(node));
                })
                .toList();
    }

    /** The {@code nodes} alone, in ASCII, for a PNG's text chunk. */
    public static byte[] legend(SensorImage image) {
        return JsonOutput.MAPPER
                .writer()
                .with(JsonWriteFeature.ESCAPE_NON_ASCII)
                .writeValueAsBytes(ArrayZip.legend(image.nodes()));
    }

    /** Those of the picture as it is drawn. Pixel centres are whole numbers, so its edge is at −0.5. */
    private static CameraJson.@Nullable Intrinsics intrinsics(ViewCamera camera) {
        int width = camera.width();
        int height = camera.height();
        if (camera.lens() instanceof Camera.Intrinsics own) {
            double x = (double) width / own.width();
            double y = (double) height / own.height();
            return new CameraJson.Intrinsics(
                    own.fx() * x,
                    own.fy() * y,
                    own.cx() * x + (x - 1) / 2,
                    own.cy() * y + (y - 1) / 2,
                    width,
                    height,
                    CameraJson.Intrinsics.of(own).distortion());
        }
        if (camera.lens() instanceof Camera.Perspective lens) {
            double focal = height / (2 * Math.tan(Math.toRadians(lens.fovYDeg()) / 2));
            return new CameraJson.Intrinsics(focal, focal, (width - 1) / 2.0, (height - 1) / 2.0, width, height, null);
        }
        return null;
    }
}
