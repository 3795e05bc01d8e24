package dev.diorama.thumbnail;

import dev.diorama.geometry.math.Poses;
import dev.diorama.geometry.math.UpAxis;
import dev.diorama.geometry.math.Vec3;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;
import org.joml.Quaterniond;
import org.joml.Quaterniondc;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * The side from which a model is seen. The model is turned, and the camera stays before it, so that every side gets
 * the same light.
 *
 * @param turn from the stand's axes to the world's
 * @param back the unit direction from the model to the eye, in the world
 */
record Angle(Quaterniondc turn, Vector3dc back) {
    private static final Vector3dc STRAIGHT = new Vector3d(0, 0, 1);
    private static final Vector3dc ISOMETRIC = new Vector3d(1, 1, 1).normalize();
    private static final Vector3dc LOW =
            towards(ThumbnailOptions.Orbit.USUAL.azimuthDeg(), ThumbnailOptions.Orbit.USUAL.elevationDeg());
    private static final Vector3dc HIGH = towards(32, 50);
    private static final double QUARTER = Math.PI / 2;

    /** A solid stays above this share of its best side; a plate seen low, or a wall from behind, does not. */
    private static final double ENOUGH = 0.6;

    private static final double NEARLY_BEST = 0.9;
    private static final double HARDLY_ANY = 0.1;

    /** {@code fileUp} is the axis of the file that the stand has turned to Y. */
    static Angle of(Subject subject, UpAxis fileUp, ThumbnailOptions options) {
        Vec3 up = options.up();
        Quaterniondc upright = up == null
                ? new Quaterniond()
                : raising(up).mul(raising(fileUp.up()).conjugate());
        ThumbnailOptions.Orbit orbit = options.orbit();
        if (orbit != null) {
            // A hair short of the poles, where the picture's up would be anywhere.
            return new Angle(
                    new Quaterniond()
                            .rotationY(-Math.toRadians(orbit.azimuthDeg() % 360))
                            .mul(upright),
                    towards(0, orbit.elevationDeg() * (1 - 1e-6)));
        }
        Angle front = new Angle(upright, STRAIGHT);
        return switch (options.view()) {
            case AUTO -> mostTelling(subject, upright);
            case FRONT -> front;
            case BACK -> front.turned(0, 2);
            case LEFT -> front.turned(0, 1);
            case RIGHT -> front.turned(0, -1);
            case TOP -> front.turned(1, 0);
            case BOTTOM -> front.turned(-1, 0);
            case ISO -> new Angle(upright, ISOMETRIC);
        };
    }

    /** Whether nearly all faces look away, and would not be drawn. */
    boolean isBehind(Subject subject) {
        double[] areas = subject.areasFacing(List.of(onStand(), onStand().negate()));
        return areas[0] < HARDLY_ANY * areas[1];
    }

    private static Quaterniond raising(Vec3 direction) {
        return new Quaterniond().rotationTo(Poses.unit(direction.toJoml()), new Vector3d(0, 1, 0));
    }

    private static Angle mostTelling(Subject subject, Quaterniondc upright) {
        List<Angle> choices = new ArrayList<>();
        for (int quarters : new int[] {0, 2, -1, 1}) {
            choices.add(new Angle(upright, LOW).turned(0, quarters));
            choices.add(new Angle(upright, HIGH).turned(0, quarters));
        }
        choices.add(new Angle(upright, HIGH).turned(2, 0));
        double[] areas = subject.areasFacing(
                choices.stream().<Vector3dc>map(Angle::onStand).toList());
        double best = DoubleStream.of(areas).max().orElseThrow();
        int chosen = 0;
        while (areas[chosen] < (chosen == 0 ? ENOUGH : NEARLY_BEST) * best) {
            chosen++;
        }
        return choices.get(chosen);
    }

    private Angle turned(int quartersAboutX, int quartersAboutY) {
        Quaterniond more = new Quaterniond().rotationX(quartersAboutX * QUARTER).rotateY(quartersAboutY * QUARTER);
        return new Angle(more.mul(turn), back);
    }

    private Vector3d onStand() {
        return turn.transformInverse(back, new Vector3d());
    }

    private static Vector3d towards(double azimuthDeg, double elevationDeg) {
        return new Vector3d(0, 0, 1).rotateX(-Math.toRadians(elevationDeg)).rotateY(Math.toRadians(azimuthDeg));
    }
}
