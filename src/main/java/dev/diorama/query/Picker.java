package dev.diorama.query;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.diorama.geometry.intersect.MeshCaster;
import dev.diorama.geometry.math.Affine;
import dev.diorama.geometry.math.Boxes;
import dev.diorama.geometry.math.Ray;
import dev.diorama.geometry.math.Slabs;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.geometry.mesh.Mesh;
import dev.diorama.geometry.mesh.MeshBvh;
import dev.diorama.geometry.mesh.Primitive;
import dev.diorama.geometry.mesh.SizedMesh;
import dev.diorama.guard.Deadline;
import dev.diorama.guard.Refusal;
import dev.diorama.material.Material;
import dev.diorama.material.MaterialOverride;
import dev.diorama.scene.component.Part;
import dev.diorama.scene.tiles.Tiled;
import dev.diorama.view.PixelView;
import dev.diorama.view.camera.ViewCamera;
import dev.diorama.view.list.DrawItems;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.joml.Vector2d;
import org.joml.Vector3d;

/** Finds what a picture shows at a pixel. It works from a copy, and so needs no lock. */
public final class Picker {
    /** How many pixels from a point or a line still count as on it, unless the caller says otherwise. */
    public static final double DEFAULT_TOLERANCE = 3;

    /** As in quads.vert. */
    private static final double WIDEST_SPLAT = 64;

    private Picker() {}

    /** Whole {@code x} and {@code y} are the centres of pixels, counted from the top left. */
    public static List<Hit> pick(
            PixelView view, double x, double y, double tolerance, boolean all, QueryLimits limits) {
        checkInside("x", x, view.camera().width());
        checkInside("y", y, view.camera().height());
        Vector2d through = view.camera().rayThrough(x, y);
        if (through == null) {
            return List.of();
        }
        HitCollector hits = new HitCollector(all, limits);
        aim(hits.ray, view.camera(), through);
        view.clip().forEach(hits.ray::clip);
        hits.begin();
        DrawItems items = view.items();
        Slabs slabs = new Slabs();
        hits.ray.ready(slabs, 0);
        double[] box = new double[Boxes.STRIDE];
        for (int item = 0; item < items.size(); item++) {
            if (items.part(item).tiled() instanceof Tiled.Whole whole) {
                castAtTiles(new Body(items, item, whole), whole.style(), tolerance, hits, limits.start());
                continue;
            }
            Mesh mesh = items.part(item).geometry().mesh();
            Material material = items.part(item).material();

            items.meshMatrix(item, hits.matrix(), 0);
            // No tree is built for a surface whose box the ray misses.
            if (mesh.primitive() == Primitive.TRIANGLES && !material.wireframe() && items.pose(item) == null) {
                Boxes.storeCentered(requireNonNull(mesh.bounds()), box, 0);
                Boxes.transform(box, 0, hits.matrix(), 0, box, 0);
                if (Double.isNaN(slabs.entry(box, 0, hits.ray.near(), hits.far()))) {
                    continue;
                }
            }

            hits.cast(
                    items.node(item),
                    items.partIndex(item),
                    MeshBvh.of(mesh, items.pose(item)),
                    facesOf(material),
                    Math.max(items.part(item).stroke() / 2, tolerance));
        }
        return hits.end();
    }

    private static MeshCaster.Faces facesOf(Material material) {
        return material.wireframe()
                ? MeshCaster.Faces.EDGES
                : material.doubleSided() ? MeshCaster.Faces.BOTH : MeshCaster.Faces.FRONT;
    }

    private static void castAtTiles(
            Body model, MaterialOverride style, double tolerance, HitCollector hits, Deadline deadline) {
        Ray ray = hits.ray;
        double[] eye = Boxes.of(ray.pointAt(0), ray.pointAt(0));
        Material stroked = style.applyTo(Material.WHITE);
        double leastReach = Math.max(tolerance, Math.max(stroked.pointSize(), stroked.lineWidth()) / 2);
        Slabs slabs = new Slabs();
        ray.ready(slabs, 0);
        ToDoubleFunction<double[]> entry = box -> {
            double pixel = ray.unitAt(Math.sqrt(Boxes.squaredSpan(box, eye)));
            // A splat is far smaller than the box of its neighbours. Twice its reach covers the corners of its square.
            double splat = Math.min(WIDEST_SPLAT / 2 * pixel, Boxes.girth(box, 0) / 8);
            double margin = 2 * Math.max(leastReach * pixel, splat);
            double[] grown = box.clone();
            Arrays.setAll(grown, side -> box[side] + (side < 3 ? -margin : margin));
            return slabs.entry(grown, 0, ray.near(), hits.far());
        };
        model.search(deadline, entry, distance -> distance <= hits.far(), body -> {
            Material material = style.applyTo(requireNonNull(body.material));
            double splat = requireNonNullElse(material.splatSize(), 0.0)
                    * Affine.largestStretch(body.matrix)
                    / ray.unitAt(Math.sqrt(Boxes.squaredSpan(body.box, eye)));
            double stroke = Math.max(
                    new Part(SizedMesh.of(body.mesh), material).stroke(),
                    splat > 0 ? Math.min(splat, WIDEST_SPLAT) : 0);
            hits.cast(body, facesOf(material), Math.max(stroke / 2, tolerance));
        });
    }

    private static void aim(Ray ray, ViewCamera camera, Vector2d through) {
        boolean flat = camera.isOrthographic();
        Vector3d aside = camera.right()
                .toJoml()
                .mul(through.x)
                .fma(through.y, camera.up().toJoml());
        Vector3d from = camera.eye().toJoml();
        Vector3d ahead = camera.back().toJoml().negate();
        (flat ? from : ahead).add(aside);

        ray.aimThroughPixel(Vec3.of(from), Vec3.of(ahead), camera.right(), camera.up(), camera.pixelHeight(), flat);
        ray.limit(camera.near() * ahead.length(), camera.far() * ahead.length());
    }

    private static void checkInside(String name, double pixel, int side) {
        if (pixel < -0.5 || pixel >= side) {
            throw Refusal.invalid("The query parameter '" + name
                    + "' is outside the picture, whose pixels run from 0 to " + (side - 1) + ".");
        }
    }
}
