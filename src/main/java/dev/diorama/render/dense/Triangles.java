package dev.diorama.render.dense;

import static java.util.Objects.requireNonNull;

import dev.diorama.geometry.math.Vec3;
import dev.diorama.geometry.mesh.Mesh;
import dev.diorama.render.gpu.Batches;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.List;
import org.joml.Matrix4d;
import org.jspecify.annotations.Nullable;

/** Numbers the triangles of some batches from 0, in the order in which GL would draw them. */
final class Triangles {
    /** One batch, with its mesh's arrays. */
    static final class Source {
        final Batches.Batch batch;
        final DoubleBuffer positions;
        final IntBuffer indices;
        final @Nullable FloatBuffer normals;
        final @Nullable FloatBuffer colors;
        final Clusters clusters;
        final Vec3 center;
        final int each;
        final int first;

        Source(Batches.Batch batch, int first) {
            Mesh mesh = batch.state().mesh();
            mesh.hold();
            this.batch = batch;
            this.first = first;
            positions = mesh.positions();
            indices = mesh.indices();
            normals = mesh.normals();
            colors = mesh.colors();
            clusters = Clusters.of(mesh);
            center = requireNonNull(mesh.bounds()).center();
            each = mesh.primitiveCount();
        }
    }

    private final FloatBuffer instances;
    private final Source[] sources;

    /** Where each source starts, and the last ends. */
    private final int[] starts;

    /** The meshes stay loaded until the thread's reservation ends. */
    Triangles(List<Batches.Batch> batches, FloatBuffer instances) {
        this.instances = instances;
        sources = new Source[batches.size()];
        starts = new int[sources.length + 1];
        for (int i = 0; i < sources.length; i++) {
            sources[i] = new Source(batches.get(i), starts[i]);
            starts[i + 1] = starts[i] + sources[i].each * batches.get(i).items().size();
        }
    }

    int count() {
        return starts[sources.length];
    }

    /** Stands on the item of one triangle at a time. It is for one thread. */
    final class ItemCursor {
        /** From the mesh to positions relative to the eye. */
        final Matrix4d matrix = new Matrix4d();

        Source source = sources[0];
        int instance;

        /** The numbers of the item's triangles. */
        int first;

        int end;

        /** Returns whether that is another item. */
        boolean moveTo(int triangle) {
            if (triangle >= first && triangle < end) {
                return false;
            }
            int found = Arrays.binarySearch(starts, triangle);
            source = sources[found >= 0 ? found : -found - 2];
            int item = (triangle - source.first) / source.each;
            instance = source.batch.first() + item;
            first = source.first + item * source.each;
            end = first + source.each;
            Batches.matrix(instances, instance, matrix)
                    .translate(-source.center.x(), -source.center.y(), -source.center.z());
            return true;
        }
    }
}
