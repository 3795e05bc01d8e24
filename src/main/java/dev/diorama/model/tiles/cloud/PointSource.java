package dev.diorama.model.tiles.cloud;

import dev.diorama.geometry.math.UpAxis;
import dev.diorama.geometry.math.Vec3;
import org.jspecify.annotations.Nullable;

/** A file's points, to be read once from first to last. */
public interface PointSource {
    /** Takes points. {@code attributes} are as {@link Attributes} packs them. */
    @FunctionalInterface
    interface Sink {
        void add(double x, double y, double z, long attributes);
    }

    /** A file whose coordinates are whole numbers times a scale, plus an offset. They are stored as those numbers. */
    record Grid(Vec3 scale, Vec3 offset) {
        public static final Grid WHOLE_NUMBERS = new Grid(Vec3.ONE, Vec3.ZERO);
    }

    /** The format's name in the API. */
    String format();

    /** As many as the file declares. */
    long count();

    default @Nullable UpAxis up() {
        return null;
    }

    default Grid grid() {
        return Grid.WHOLE_NUMBERS;
    }

    void read(Sink sink);
}
