package dev.diorama.model.fbx.motion;

import dev.diorama.model.fbx.file.FbxObject;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** What one layer does to one property: FBX's curve node, with a curve or a constant for each component. */
final class FbxTrack {
    private static final int ADDITIVE = 0;
    private static final int OVERRIDE = 1;

    private final FbxObject layer;
    private final String property;
    private final @Nullable FbxCurve[] curves = new FbxCurve[3];
    private final Vector3d constants = new Vector3d();

    /** @param driven from the curve node to the property */
    FbxTrack(FbxObject layer, FbxObject.Link driven, Function<FbxObject, FbxCurve> read) {
        this.layer = layer;
        property = driven.property();
        FbxObject node = driven.source();
        for (int i = 0; i < 3; i++) {
            constants.setComponent(i, node.number("d|" + "XYZ".charAt(i), Double.NaN));
        }
        constants.x = node.number("d|" + property, constants.x);
        for (FbxObject.Link link : node.inputs()) {
            if (link.source().get("KeyTime").numbers().length > 0) {
                int component =
                        link.property().equals("d|Y") ? 1 : link.property().equals("d|Z") ? 2 : 0;
                curves[component] = read.apply(link.source());
            }
        }
    }

    FbxObject layer() {
        return layer;
    }

    List<FbxCurve> curves() {
        List<FbxCurve> all = new ArrayList<>();
        for (FbxCurve curve : curves) {
            if (curve != null) {
                all.add(curve);
            }
        }
        return all;
    }

    /** The layer's own value. A component of which it says nothing is that of {@code absent}. */
    Vector3d at(double time, Vector3d absent) {
        Vector3d value = new Vector3d(absent);
        for (int i = 0; i < 3; i++) {
            FbxCurve curve = curves[i];
            double number = curve != null ? curve.at(time) : constants.get(i);
            if (!Double.isNaN(number)) {
                value.setComponent(i, number);
            }
        }
        return value;
    }

    /** The value once this layer is laid over what those below it gave. */
    Vector3d over(Vector3d below, double time, double weight) {
        int mode = (int) layer.number("BlendMode", ADDITIVE);
        boolean turns = property.equals("Lcl Rotation") && layer.number("RotationAccumulationMode", 0) == 0;
        boolean scales = property.equals("Lcl Scaling") && layer.number("ScaleAccumulationMode", 0) == 0;
        Vector3d own = at(time, mode == ADDITIVE ? new Vector3d(scales ? 1 : 0) : below);
        if (mode == OVERRIDE) {
            return own;
        }
        if (turns) {
            // Maya composes layers in this order, whatever the node's own is.
            RotationOrder order = RotationOrder.XYZ;
            Quaterniond base = order.rotation(below);
            return RotationOrder.xyzAngles(
                    mode == ADDITIVE
                            ? base.mul(new Quaterniond().slerp(order.rotation(own), weight))
                            : base.slerp(order.rotation(own), weight));
        }
        if (scales) {
            return power(own, weight).mul(mode == ADDITIVE ? below : power(below, 1 - weight));
        }
        return mode == ADDITIVE ? own.mul(weight).add(below) : own.lerp(below, 1 - weight);
    }

    private static Vector3d power(Vector3d scale, double exponent) {
        Vector3d power = new Vector3d(1);
        for (int i = 0; exponent > 0 && i < 3; i++) {
            power.setComponent(i, Math.copySign(Math.pow(Math.abs(scale.get(i)), exponent), scale.get(i)));
        }
        return power;
    }
}
