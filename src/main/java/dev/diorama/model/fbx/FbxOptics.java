package dev.diorama.model.fbx;

import dev.diorama.geometry.math.Poses;
import dev.diorama.model.Loading;
import dev.diorama.model.convert.Optics;
import dev.diorama.model.fbx.file.FbxFile;
import dev.diorama.model.fbx.file.FbxObject;
import dev.diorama.scene.component.Light;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** Reads an FBX's cameras and lights. */
final class FbxOptics {
    private static final double MILLIMETRES_PER_INCH = 25.4;

    /** The width in units of an orthographic view whose zoom is 1, but in Blender's files. */
    private static final double ORTHOGRAPHIC_WIDTH = 30;

    private final FbxFile file;
    private final FbxHierarchy hierarchy;
    private final Optics optics;
    private final Loading loading;

    FbxOptics(FbxFile file, FbxHierarchy hierarchy, Optics optics, Loading loading) {
        this.file = file;
        this.hierarchy = hierarchy;
        this.optics = optics;
        this.loading = loading;
    }

    /** Turns the cameras and lights that have a target to where it is at rest. */
    void aim(Vector3d up) {
        for (FbxNode node : hierarchy.nodes()) {
            FbxNode target = target(node);
            if (target != null
                    && node.optics != null
                    && hierarchy.children(node.model).isEmpty()) {
                Vector3d forward = position(target).sub(position(node));
                if (forward.length() > 0) {
                    node.turnBy(Poses.polarRotation(node.restWorld())
                            .toJoml()
                            .conjugate()
                            .mul(Poses.aim(new Vector3d(0, 0, -1), new Vector3d(0, 1, 0), forward, up)
                                    .toJoml()));
                }
            } else if (target != null) {
                loading.warn("The node " + node.model.quoted() + " is aimed at a target, which is ignored.");
            }
        }
    }

    void attach(FbxNode node, ObjectNode written, FbxAnimations animations) {
        FbxObject source = node.optics;
        if (source == null) {
            return;
        }
        if (source.subtype().equals("Camera")) {
            putCamera(source, written);
        } else if (source.number("CastLight", 1) != 0) {
            putLight(source, node, written);
        }
        FbxNode target = target(node);
        if (target != null && (animations.moves(node) || animations.moves(target))) {
            loading.warn(
                    "The node " + node.model.quoted() + " is aimed at its target at rest, and does not follow it.");
        }
    }

    private @Nullable FbxNode target(FbxNode node) {
        return node.model.inputs().stream()
                .filter(link -> link.property().equals("LookAtProperty"))
                .findFirst()
                .map(link -> hierarchy.node(link.source()))
                .orElse(null);
    }

    private void putCamera(FbxObject camera, ObjectNode node) {
        double unit = file.metresPerUnit();
        double near = unit * camera.number("NearPlane", 10);
        double far = unit * camera.number("FarPlane", 4000);
        double filmHeight = camera.number("FilmHeight", 0.612);
        double aspect = camera.number("FilmWidth", 0.816) / filmHeight;
        if (camera.number("CameraProjectionType", 0) == 1) {
            double width = camera.number("OrthoZoom", 1) * (file.isFromBlender() ? 1 : ORTHOGRAPHIC_WIDTH * unit);
            optics.orthographic(
                    node, width * camera.number("AspectHeight", 1) / camera.number("AspectWidth", 1), near, far);
            return;
        }
        double angle = Math.toRadians(camera.number("FieldOfView", 25.115));
        double vertical = switch ((int) camera.number("ApertureMode", 2)) {
            case 0 -> Math.toRadians(camera.number("FieldOfViewY", 40));
            case 1 -> Optics.vertical(angle, aspect);
            case 3 -> 2 * Math.atan(filmHeight * MILLIMETRES_PER_INCH / 2 / camera.number("FocalLength", 34.893));
            default -> angle;
        };
        optics.perspective(node, vertical, near, far);
    }

    private void putLight(FbxObject light, FbxNode node, ObjectNode written) {
        int code = (int) light.number("LightType", 0);
        Light.Type type = code == 1 ? Light.Type.DIRECTIONAL : code == 2 ? Light.Type.SPOT : Light.Type.POINT;
        if (code > 2) {
            loading.warn("The area or volume light " + node.model.quoted() + " is shown as a point light.");
        }
        double intensity = light.number("Intensity", 100) / 100;
        if (type != Light.Type.DIRECTIONAL && file.isFromBlender()) {
            intensity *= Optics.CANDELA_PER_BLENDER_WATT;
        } else if (type != Light.Type.DIRECTIONAL) {
            // It has its full intensity at the start of its decay, and falls with this power of the distance.
            double power = light.number("DecayType", 0);
            double start = Math.max(1, light.number("DecayStart", 0)) * file.metresPerUnit();
            double distance = Optics.reach(position(node));
            intensity *= Math.pow(start / distance, power) * distance * distance;
            if (power != 2) {
                loading.warn(Optics.FALL_OFF);
            }
        }
        double outer = light.number(light.has("Cone angle") ? "Cone angle" : "OuterAngle", 45);
        double inner = light.number(light.has("HotSpot") ? "HotSpot" : "InnerAngle", 0);
        optics.light(
                written,
                type,
                light.vector("Color", 1),
                intensity,
                Math.toRadians(inner / 2),
                Math.toRadians(outer / 2));
    }

    /** At rest, in metres. */
    private Vector3d position(FbxNode node) {
        return node.restWorld().getTranslation(new Vector3d()).mul(file.metresPerUnit());
    }
}
