package dev.diorama.geometry.convex;

import dev.diorama.geometry.math.Affine;
import dev.diorama.geometry.math.Matrices;
import dev.diorama.geometry.math.UpAxis;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.geometry.mesh.MeshBvh;
import java.util.Arrays;
import java.util.List;
import org.joml.Matrix3d;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * A solid that is the union of some convex cores, each thickened by a ball, under any packed matrix.
 *
 * @param thickness the ball's radius, before the matrix stretches it
 */
@SuppressWarnings("ArrayRecordComponent") // Nobody compares these.
public record ConvexSolid(List<Convex> cores, double thickness, double[] matrix) {
    private static final double ROUNDING = 1e-14;

    /** One whose round cores turn about the up axis. */
    public static ConvexSolid upright(UpAxis up, List<Convex> cores, double thickness) {
        return new ConvexSolid(
                cores,
                thickness,
                up == UpAxis.Y ? Affine.translation(Vec3.ZERO) : new double[] {1, 0, 0, 0, 0, 1, 0, -1, 0, 0, 0, 0});
    }

    /** Only the surface of the mesh. */
    public static ConvexSolid of(MeshBvh mesh, double[] matrix) {
        return new ConvexSolid(List.of(Cores.surface(mesh)), 0, matrix);
    }

    public ConvexSolid under(double[] world) {
        Matrix4d product = Matrices.load(world, 0, new Matrix4d()).mulAffine(Matrices.load(matrix, 0, new Matrix4d()));
        return new ConvexSolid(cores, thickness, Matrices.pack(product));
    }

    public Vec3 origin() {
        return new Vec3(matrix[9], matrix[10], matrix[11]);
    }

    /** Some point of the solid, if its cores reach as far as they say. */
    public Vec3 anyPoint() {
        Vector3d point = new Vector3d();
        cores.get(0).support(new Vector3d(0, 1, 0), point);
        return Vec3.of(Matrices.load(matrix, 0, new Matrix4d()).transformPosition(point));
    }

    /** Measured from a near origin, so that two things far out lose no digits. */
    List<Convex> piecesFrom(Vec3 origin) {
        Matrix3d axes = new Matrix3d().set(Arrays.copyOf(matrix, 9));
        Vector3d offset = origin().toJoml().sub(origin.toJoml());
        double stretch = Math.sqrt(Math.max(
                Affine.squaredLength(matrix, 0),
                Math.max(Affine.squaredLength(matrix, 1), Affine.squaredLength(matrix, 2))));
        boolean staysRound = axes.transpose(new Matrix3d())
                .mul(axes)
                .equals(new Matrix3d().scale(stretch * stretch), ROUNDING * stretch * stretch);
        Placing placing =
                new Placing(axes, offset, stretch, staysRound ? 0 : thickness, staysRound ? thickness * stretch : 0);
        return cores.stream().<Convex>map(core -> new Placed(core, placing)).toList();
    }

    /** A ball that the axes stretch into an ellipsoid cannot be a margin. */
    private record Placing(Matrix3d axes, Vector3d offset, double stretch, double stretchedBall, double margin) {}

    private record Placed(Convex core, Placing placing) implements Convex {
        @Override
        public void support(Vector3dc direction, Vector3d dest) {
            Vector3d own = placing.axes().transformTranspose(direction, new Vector3d());
            core.support(own, dest);
            double length = placing.stretchedBall() > 0 ? own.length() : 0;
            if (length > 0) {
                dest.fma(placing.stretchedBall() / length, own);
            }
            placing.axes().transform(dest).add(placing.offset());
        }

        @Override
        public double margin() {
            return placing.margin();
        }

        @Override
        public double excess() {
            return core.excess() * placing.stretch();
        }

        @Override
        public List<Convex> split() {
            return core.split().stream()
                    .<Convex>map(part -> new Placed(part, placing))
                    .toList();
        }
    }
}
