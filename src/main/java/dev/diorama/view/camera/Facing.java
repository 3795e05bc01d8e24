package dev.diorama.view.camera;

import static java.util.Objects.requireNonNull;

import dev.diorama.geometry.math.UpAxis;
import dev.diorama.geometry.shape.ShapeKind;
import dev.diorama.scene.Aim;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.SpatialIndex;
import dev.diorama.scene.component.Billboard;
import dev.diorama.scene.component.Components;
import dev.diorama.scene.component.Lod;
import dev.diorama.scene.component.MeshRef;
import dev.diorama.scene.component.Spatial;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.joml.Quaterniond;
import org.joml.Vector3d;

/** What one view makes of the nodes that depend on where the eye is: levels of detail and billboards. */
public final class Facing {
    /** A rigid motion of the world. */
    private static final Matrix4dc STILL = new Matrix4d();

    private final SpatialIndex index;
    private final ViewCamera camera;
    private final UpAxis upAxis;
    private final Int2ObjectMap<Matrix4dc> turns = new Int2ObjectOpenHashMap<>();

    public Facing(SpatialIndex index, ViewCamera camera, UpAxis upAxis) {
        this.index = index;
        this.camera = camera;
        this.upAxis = upAxis;
    }

    /** The child that a node with levels of detail shows, or {@link SceneGraph#NONE}. */
    public int level(int node) {
        double distance =
                world(node).getTranslation(new Vector3d()).distance(camera.eye().toJoml());
        int child = index.firstChild(node);
        for (int left = requireNonNull(index.components(node).get(Lod.TYPE)).levelAt(distance);
                left > 0 && child != SceneGraph.NONE;
                left--) {
            child = index.nextSibling(child);
        }
        return child;
    }

    /** Whether no ancestor has chosen another level of detail than the one that holds this node. */
    public boolean shows(int node) {
        for (int at = node; index.isWithinLod(at); at = index.parent(at)) {
            if (index.isLod(index.parent(at)) && level(index.parent(at)) != at) {
                return false;
            }
        }
        return true;
    }

    /** The node's world matrix as this view draws it. */
    public Matrix4d world(int node) {
        Matrix4d world = index.worldMatrix(node);
        return index.isWithinBillboard(node) ? turn(node).mulAffine(world, world) : world;
    }

    /** What the billboards at and above a node do to it; the outer ones carry the inner ones along. */
    private Matrix4dc turn(int node) {
        IntArrayList path = new IntArrayList();
        int at = node;
        while (index.isWithinBillboard(at) && !turns.containsKey(at)) {
            path.add(at);
            at = index.components(at).has(Spatial.PIN_WORLD) ? SceneGraph.ROOT : index.parent(at);
        }
        Matrix4dc turn = turns.getOrDefault(at, STILL);
        while (!path.isEmpty()) {
            at = path.popInt();
            Billboard billboard = index.components(at).get(Billboard.TYPE);
            turn = billboard == null ? turn : faced(at, billboard, turn);
            turns.put(at, turn);
        }
        return turn;
    }

    private Matrix4d faced(int node, Billboard billboard, Matrix4dc outer) {
        Vector3d origin = index.worldPosition(node).toJoml();
        Vector3d carried = outer.transformPosition(origin, new Vector3d());
        Vector3d toEye = camera.eye().toJoml().sub(carried);
        if (camera.isOrthographic() || toEye.equals(0, 0, 0)) {
            toEye = camera.back().toJoml();
        }
        Vector3d up = camera.up().toJoml();
        if (billboard.mode() == Billboard.Mode.UP) {
            up = upAxis.up().toJoml();
            toEye = levelled(toEye, up);
        }
        Quaterniond turn = aim(index.components(node), billboard)
                .along(toEye, up)
                .toJoml()
                .mul(index.worldRotation(node).toJoml().conjugate());
        return new Matrix4d().translationRotate(carried, turn).translate(origin.negate());
    }

    /** Seen from straight above, it faces the bottom of the picture. */
    private Vector3d levelled(Vector3d toEye, Vector3d up) {
        for (Vector3d direction : List.of(toEye, camera.up().toJoml().negate())) {
            if (!direction.fma(-direction.dot(up), up).equals(0, 0, 0)) {
                return direction;
            }
        }
        return upAxis.front().toJoml();
    }

    /** The built-in plane lies flat, so what it has to show is its top. */
    private Aim aim(Components own, Billboard billboard) {
        boolean plane =
                own.mesh() instanceof MeshRef.BuiltIn builtIn && builtIn.shape().kind() == ShapeKind.PLANE;
        return Aim.of(own, upAxis, billboard.forward() == null && plane ? upAxis.up() : billboard.forward());
    }
}
