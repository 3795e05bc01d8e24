package dev.diorama.render.pass;

import dev.diorama.geometry.math.Vec3;
import dev.diorama.render.gpu.Batches;
import dev.diorama.render.gpu.DrawState;
import dev.diorama.render.gpu.Drawer;
import dev.diorama.render.gpu.Pass;
import dev.diorama.scene.component.Light;
import dev.diorama.view.list.ViewLight;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Matrix4dc;
import org.joml.Vector3d;
import org.joml.Vector4d;
import org.jspecify.annotations.Nullable;

/** Draws only those items of a batch that can be in one shadow map. The page's counterpart is caster-culling.js. */
final class CasterCulling {
    /** A shorter run of items outside the map costs less to draw than to skip. */
    private static final int SHORTEST_GAP = 16;

    private enum Place {
        OUTSIDE,
        INSIDE,
        AROUND_THE_LAMP
    }

    private final Batches batches;
    private final List<Vector4d> sides;
    private final @Nullable Vector3d lamp;
    private final double reach;
    private final Vector3d center = new Vector3d();
    private final Vector3d half = new Vector3d();

    CasterCulling(Batches batches, Matrix4dc toClip, ViewLight light, Vec3 anchor) {
        this.batches = batches;
        sides = IntStream.of(Matrix4dc.PLANE_NX, Matrix4dc.PLANE_PX, Matrix4dc.PLANE_NY, Matrix4dc.PLANE_PY)
                .mapToObj(side -> toClip.frustumPlane(side, new Vector4d()))
                .toList();
        lamp = light.light().type() == Light.Type.DIRECTIONAL
                ? null
                : light.position().toJoml().sub(anchor.toJoml());
        reach = light.reach();
    }

    /** What holds a lamp, as its bulb does, shades only with the faces that the lamp could see. */
    void draw(Drawer drawer, Batches.Batch batch) {
        DrawState bothFaces = batch.state().silhouette();
        int from = 0;
        int to = 0;
        for (int i = 0; i <= batch.items().size(); i++) {
            boolean isEnd = i == batch.items().size();
            Place place = isEnd ? Place.OUTSIDE : place(batch, i);
            if (to > from && (isEnd || place == Place.AROUND_THE_LAMP || i - to >= SHORTEST_GAP)) {
                drawer.draw(Pass.SHADOW, bothFaces, batch.part(from, to));
                from = to;
            }
            if (place == Place.AROUND_THE_LAMP) {
                drawer.draw(Pass.SHADOW, batch.state().outline(), batch.part(i, i + 1));
            } else if (place == Place.INSIDE) {
                from = to > from ? from : i;
                to = i + 1;
            }
        }
    }

    private Place place(Batches.Batch batch, int index) {
        if (batch.state().pose() != null) {
            return Place.INSIDE;
        }
        batches.box(batch, index, center, half);
        for (Vector4d side : sides) {
            if (center.dot(side.x, side.y, side.z)
                            + side.w
                            + half.dot(Math.abs(side.x), Math.abs(side.y), Math.abs(side.z))
                    < 0) {
                return Place.OUTSIDE;
            }
        }
        if (lamp == null) {
            return Place.INSIDE;
        }
        Vector3d gaps = center.sub(lamp).absolute().sub(half);
        double gap = gaps.x > gaps.y && gaps.x > gaps.z ? gaps.x : Math.max(gaps.y, gaps.z);
        return gap < 0 ? Place.AROUND_THE_LAMP : gap > reach ? Place.OUTSIDE : Place.INSIDE;
    }
}
