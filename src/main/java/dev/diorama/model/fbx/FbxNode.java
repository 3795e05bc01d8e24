package dev.diorama.model.fbx;

import dev.diorama.model.fbx.file.FbxObject;
import dev.diorama.model.fbx.motion.FbxValues;
import dev.diorama.model.fbx.motion.RotationOrder;
import java.util.List;
import org.joml.Matrix4d;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/**
 * An FBX model as one node. Its origin is moved to its rotation pivot, so that turning it takes a rotation and no more; a
 * camera or light is instead turned to look down −Z. Its meshes and children make up for that.
 */
final class FbxNode {
    static final String SCALING = "Lcl Scaling";

    /** What {@link #pose} reads of its own model. */
    static final List<String> POSE_PROPERTIES = List.of(
            "Lcl Translation",
            "Lcl Rotation",
            SCALING,
            "RotationOffset",
            "RotationPivot",
            "PreRotation",
            "PostRotation",
            "ScalingOffset",
            "ScalingPivot");

    /** Of {@code InheritType}: the parent's scale applies along the child's own axes, as usual, or not at all. */
    private static final int SCALE_BY_AXIS = 0;

    private static final int SCALE_AS_USUAL = 1;
    private static final int SCALE_IGNORED = 2;

    final FbxObject model;
    final int index;
    final @Nullable FbxNode parent;

    /** Its camera or light. */
    final @Nullable FbxObject optics;

    /** The ancestor whose scale multiplies this node's own. */
    private final @Nullable FbxNode scaledBy;

    private final boolean undoesScale;
    private final Vector3d restScale;
    private final RotationOrder order;
    private final boolean hasRotationSpace;
    private final Vector3d shift;
    private final Quaterniond turn = new Quaterniond();
    private final Matrix4d restWorld;

    FbxNode(FbxObject model, int index, @Nullable FbxNode parent) {
        this.model = model;
        this.index = index;
        this.parent = parent;
        optics = model.sources("NodeAttribute").stream()
                .filter(attribute -> List.of("Camera", "Light").contains(attribute.subtype()))
                .findFirst()
                .orElse(null);
        int inheritance = (int) model.number("InheritType", SCALE_AS_USUAL);
        undoesScale = inheritance == SCALE_BY_AXIS || inheritance == SCALE_IGNORED;
        scaledBy = parent == null || !undoesScale ? null : inheritance == SCALE_BY_AXIS ? parent : parent.scaledBy;
        restScale = model.vector(SCALING, 1).mul(scaledBy == null ? new Vector3d(1) : scaledBy.restScale);
        order = RotationOrder.of(model);
        hasRotationSpace = RotationOrder.hasRotationSpace(model);
        shift = optics == null ? model.vector("RotationPivot", 0) : new Vector3d();
        if (optics != null) {
            // FBX's cameras look down +X, and its lights down −Y.
            turn.set(RotationOrder.XYZ.rotation(
                    optics.subtype().equals("Camera") ? new Vector3d(0, -90, 0) : new Vector3d(-90, 0, 0)));
        }
        restWorld = restPose().matrix().mulLocal(parent == null ? new Matrix4d() : parent.restWorld);
    }

    /** Turns the node about its own origin. Only for one without children. */
    void turnBy(Quaterniond rotation) {
        turn.mul(rotation);
        restWorld.rotate(rotation);
    }

    /** In the file's unit. */
    Matrix4d restWorld() {
        return new Matrix4d(restWorld);
    }

    /** From the node's space to that of the FBX model. */
    Matrix4d toModel() {
        return new Matrix4d().translation(shift).rotate(turn);
    }

    /** From the space of its geometry to the node's. The geometric transform is not handed to children. */
    Matrix4d fromGeometry() {
        return toModel()
                .invertAffine()
                .translate(model.vector("GeometricTranslation", 0))
                .rotate(RotationOrder.XYZ.rotation(model.vector("GeometricRotation", 0)))
                .scale(model.vector("GeometricScaling", 1));
    }

    /** The first of the ancestors whose scales its local pose depends on. */
    @Nullable
    FbxNode undoneParent() {
        return undoesScale ? parent : null;
    }

    @Nullable
    FbxNode scaledBy() {
        return scaledBy;
    }

    FbxPose restPose() {
        return pose(FbxValues.REST, false);
    }

    /** {@code ancestorsScale} is whether the scales of its ancestors may differ from those at rest. */
    FbxPose pose(FbxValues values, boolean ancestorsScale) {
        Vector3d scale = values.vector(model, SCALING, 1);
        Quaterniond rotation = order.rotation(values.vector(model, "Lcl Rotation", 0));
        if (hasRotationSpace) {
            rotation.premul(RotationOrder.XYZ.rotation(values.vector(model, "PreRotation", 0)))
                    .mul(RotationOrder.XYZ
                            .rotation(values.vector(model, "PostRotation", 0))
                            .conjugate());
        }
        // The origin under T · Roff · Rp · R · Rp⁻¹ · Soff · Sp · S · Sp⁻¹.
        Vector3d pivot = values.vector(model, "RotationPivot", 0);
        Vector3d position = values.vector(model, "ScalingPivot", 0)
                .mul(new Vector3d(1).sub(scale))
                .add(values.vector(model, "ScalingOffset", 0))
                .sub(pivot)
                .rotate(rotation)
                .add(pivot)
                .add(values.vector(model, "RotationOffset", 0))
                .add(values.vector(model, "Lcl Translation", 0));
        Vector3d undone = new Vector3d(1);
        if (undoesScale && parent != null) {
            Vector3d above = parent.wholeScale(values, ancestorsScale);
            if (scaledBy != null && scaledBy.equals(parent) && above.x == above.y && above.y == above.z) {
                // An even scale is inherited alike either way, also where it is 0 and cannot be undone.
                above.set(1);
            } else if (scaledBy != null) {
                scale.mul(scaledBy.wholeScale(values, ancestorsScale));
            }
            undone.set(inverse(above.x), inverse(above.y), inverse(above.z));
        }
        position.add(new Vector3d(shift).mul(scale).rotate(rotation).mul(undone));
        rotation.mul(turn);
        if (parent != null) {
            Quaterniond back = new Quaterniond(parent.turn).conjugate();
            position.sub(parent.shift).rotate(back);
            undone = FbxPose.turned(undone, parent.turn);
            rotation.premul(back);
        }
        return new FbxPose(position, undone, rotation, FbxPose.turned(scale, turn));
    }

    private Vector3d wholeScale(FbxValues values, boolean animated) {
        if (!animated) {
            return new Vector3d(restScale);
        }
        Vector3d scale = new Vector3d(1);
        for (FbxNode node = this; node != null; node = node.scaledBy) {
            scale.mul(values.vector(node.model, SCALING, 1));
        }
        return scale;
    }

    private static double inverse(double scale) {
        return Math.abs(scale) < 1e-12 ? 1 : 1 / scale;
    }
}
