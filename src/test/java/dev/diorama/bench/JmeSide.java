package dev.diorama.bench;

import com.jme3.bounding.BoundingBox;
import com.jme3.math.Matrix4f;
import com.jme3.math.Plane;
import com.jme3.math.Transform;
import com.jme3.math.Vector3f;
import com.jme3.renderer.Camera;
import com.jme3.renderer.queue.RenderQueue;
import com.jme3.scene.Geometry;
import com.jme3.scene.Mesh;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import com.jme3.scene.shape.Box;
import com.jme3.util.SafeArrayList;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.query.Rays;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.joml.Matrix4d;

/** jMonkeyEngine's own update, and the culling walk of its RenderManager without controls or a render queue. */
final class JmeSide implements Side {
    private final Node root = tuned(new Node("root"));
    private final Camera[] cameras = new Camera[TURNS];
    private final Spatial[] spatials;
    private final Transform transform = new Transform();
    private final List<Geometry> listed = new ArrayList<>();
    private final List<Matrix4f> worlds = new ArrayList<>();
    private List<Spatial[]> movers;
    private List<float[]> poses;
    private Camera camera;
    private JmePicker picker;

    JmeSide(Layout layout) {
        Mesh cube = new Box(0.5f, 0.5f, 0.5f);
        spatials = new Spatial[layout.nodes().size()];
        for (int i = 0; i < spatials.length; i++) {
            Layout.Node node = layout.nodes().get(i);
            String name = Integer.toString(i);
            spatials[i] = tuned(node.role() == Layout.Role.LEAF ? new Geometry(name, cube) : new Node(name));
            if (node.role() == Layout.Role.LINK) {
                // A Geometry can have no children.
                ((Node) spatials[i]).attachChild(tuned(new Geometry(name, cube)));
            }
            spatials[i].setLocalTranslation(vector(node.position()));
            (node.parent() == Layout.TOP ? root : (Node) spatials[node.parent()]).attachChild(spatials[i]);
        }
        root.updateGeometricState();
        for (int turn = 0; turn < TURNS; turn++) {
            cameras[turn] = new Camera(WIDTH, HEIGHT);
            cameras[turn].setFrustumPerspective(FOV_Y_DEG, (float) WIDTH / HEIGHT, NEAR, (float) layout.far());
            cameras[turn].setLocation(vector(EYE));
            cameras[turn].lookAt(vector(Side.target(turn)), Vector3f.UNIT_Y);
        }
    }

    /** Left to be inherited, these two are looked up through all ancestors in every culling test. */
    private static <T extends Spatial> T tuned(T spatial) {
        spatial.setCullHint(Spatial.CullHint.Dynamic);
        spatial.setQueueBucket(RenderQueue.Bucket.Opaque);
        return spatial;
    }

    private static Vector3f vector(Vec3 v) {
        return new Vector3f((float) v.x(), (float) v.y(), (float) v.z());
    }

    @Override
    public void prepare(List<Moves> loop) {
        movers = loop.stream()
                .map(moves ->
                        IntStream.of(moves.nodes).mapToObj(i -> spatials[i]).toArray(Spatial[]::new))
                .toList();
        poses = loop.stream().map(JmeSide::asFloats).toList();
    }

    private static float[] asFloats(Moves moves) {
        float[] floats = new float[moves.nodes.length * 7];
        for (int i = 0; i < floats.length; i++) {
            int k = i % 7;
            floats[i] = (float) (k < 3 ? moves.positions[i / 7 * 3 + k] : moves.rotations[i / 7 * 4 + k - 3]);
        }
        return floats;
    }

    @Override
    public int frame(int number) {
        float[] p = poses.get(number % poses.size());
        int at = 0;
        for (Spatial mover : movers.get(number % movers.size())) {
            transform.getTranslation().set(p[at], p[at + 1], p[at + 2]);
            transform.getRotation().set(p[at + 3], p[at + 4], p[at + 5], p[at + 6]);
            mover.setLocalTransform(transform);
            at += 7;
        }
        root.updateGeometricState();
        camera = cameras[number % TURNS];
        camera.setPlaneState(0);
        listed.clear();
        cull(root);
        return listed.size();
    }

    private void cull(Spatial spatial) {
        if (!spatial.checkCulling(camera)) {
            return;
        }
        if (spatial instanceof Node node) {
            int planeState = camera.getPlaneState();
            for (Spatial child : ((SafeArrayList<Spatial>) node.getChildren()).getArray()) {
                camera.setPlaneState(planeState);
                cull(child);
            }
            return;
        }
        if (listed.size() == worlds.size()) {
            worlds.add(new Matrix4f());
        }
        worlds.get(listed.size()).set(((Geometry) spatial).getWorldMatrix());
        listed.add((Geometry) spatial);
    }

    @Override
    public Map<Integer, Matrix4d> visible() {
        Map<Integer, Matrix4d> visible = new HashMap<>();
        float[] columns = new float[16];
        for (int item = 0; item < listed.size(); item++) {
            worlds.get(item).get(columns, false);
            visible.put(Integer.valueOf(listed.get(item).getName()), new Matrix4d().set(columns));
        }
        return visible;
    }

    /** How far a cube's box reaches into the last frame's frustum; negative if it is outside. */
    double reachIntoView(int index) {
        Spatial cube = spatials[index] instanceof Node link ? link.getChild(0) : spatials[index];
        BoundingBox box = (BoundingBox) cube.getWorldBound();
        double least = Double.POSITIVE_INFINITY;
        for (int i = 0; i < 6; i++) {
            Plane plane = camera.getWorldPlane(i);
            Vector3f reach = box.getExtent(null).multLocal(plane.getNormal());
            double radius = Math.abs(reach.x) + Math.abs(reach.y) + Math.abs(reach.z);
            least = Math.min(least, plane.pseudoDistance(box.getCenter()) + radius);
        }
        return least;
    }

    @Override
    public void prepare(Rays rays) {
        picker = new JmePicker(root, rays);
    }

    @Override
    public Picked pick(int number) {
        return picker.pick(number);
    }
}
