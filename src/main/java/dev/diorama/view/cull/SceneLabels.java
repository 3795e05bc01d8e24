package dev.diorama.view.cull;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.diorama.geometry.intersect.Planes;
import dev.diorama.geometry.intersect.Volume;
import dev.diorama.geometry.math.Aabb;
import dev.diorama.geometry.math.UpAxis;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.scene.Selection;
import dev.diorama.scene.SpatialIndex;
import dev.diorama.scene.component.Label;
import dev.diorama.view.camera.Facing;
import dev.diorama.view.camera.Frustum;
import dev.diorama.view.camera.ViewCamera;
import dev.diorama.view.camera.ViewRequest;
import dev.diorama.view.list.ViewLabel;
import it.unimi.dsi.fastutil.ints.IntIterator;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.joml.Vector2d;
import org.joml.Vector3d;

/** Chooses the labels of a view: those of the visible nodes whose anchors it holds. */
public final class SceneLabels {
    /** More cannot be read, and each costs a viewer a texture. */
    private static final int MOST = 1000;

    private SceneLabels() {}

    /** In the order of their nodes' ids, so that a moving camera does not make the list look changed. */
    public static List<ViewLabel> of(
            SpatialIndex index, Selection.Filter filter, UpAxis up, ViewCamera camera, ViewRequest view) {
        if (index.nodesWith(Label.TYPE).isEmpty()) {
            return List.of();
        }
        Planes planes = new Planes();
        Frustum.planesOf(camera, planes);
        view.clip().forEach(planes::add);
        Facing facing = new Facing(index, camera, up);
        List<ViewLabel> labels = new ArrayList<>();
        for (IntIterator nodes = index.nodesWith(Label.TYPE).iterator(); nodes.hasNext(); ) {
            int node = nodes.nextInt();
            Label label = requireNonNull(index.components(node).get(Label.TYPE));
            if (!index.isHidden(node)
                    && filter.takesNode(node)
                    && !label.text().isBlank()
                    && facing.shows(node)
                    && mayShow(index, node, label, planes)) {
                Vec3 position = anchor(index, node, label.anchor(), up, facing);
                if (!planes.excludes(new Volume.Sphere(position, 0), planes.allMask())
                        && isThroughLens(camera, position)) {
                    labels.add(new ViewLabel(index.id(node), label, position));
                }
            }
        }
        int most = Math.min(MOST, requireNonNullElse(view.maxItems(), MOST));
        Comparator<ViewLabel> byId = Comparator.comparing(ViewLabel::node);
        if (labels.size() > most) {
            labels.sort(Comparator.<ViewLabel>comparingDouble(label -> label.depthIn(camera))
                    .thenComparing(byId));
        }
        return labels.stream().limit(most).sorted(byId).toList();
    }

    /** With distortion, the frustum is wider than the picture. */
    private static boolean isThroughLens(ViewCamera camera, Vec3 position) {
        if (camera.lens().bending() == null) {
            return true;
        }
        Vector2d pixel = camera.pixelOf(position);
        return pixel != null
                && pixel.x >= -0.5
                && pixel.y >= -0.5
                && pixel.x <= camera.width() - 0.5
                && pixel.y <= camera.height() - 0.5;
    }

    /** Exact bounds take a search, which a box outside the view spares. */
    private static boolean mayShow(SpatialIndex index, int node, Label label, Planes planes) {
        return label.anchor() == Label.Anchor.ORIGIN
                || index.isEmpty(node)
                || index.classifySubtree(node, planes, planes.allMask()) != Planes.OUTSIDE;
    }

    /** A node with no geometry below it has only its origin. */
    private static Vec3 anchor(SpatialIndex index, int node, Label.Anchor anchor, UpAxis up, Facing facing) {
        Aabb bounds = anchor == Label.Anchor.ORIGIN ? null : index.bounds(node);
        if (bounds != null) {
            return Vec3.of(bounds.center()
                    .toJoml()
                    .fma(
                            anchor == Label.Anchor.TOP ? bounds.halfSize().toJoml() : new Vector3d(),
                            up.up().toJoml()));
        }
        return index.isWithinBillboard(node)
                ? Vec3.of(facing.world(node).getTranslation(new Vector3d()))
                : index.worldPosition(node);
    }
}
