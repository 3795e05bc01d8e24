package dev.diorama.render.lens;

import static java.util.Objects.requireNonNull;

import dev.diorama.geometry.optics.LensField;
import dev.diorama.guard.Memory;
import dev.diorama.render.gpu.Tile;
import dev.diorama.scene.component.Camera;
import dev.diorama.view.camera.ViewCamera;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.joml.Vector2d;

/** Where in the pinhole picture the ray of each pixel of a distorted one is. The page's counterpart is lens-pass.js. */
public final class Warp implements Sampling {
    private static final int BYTES_PER_PIXEL = 20;

    private final ViewCamera camera;
    final int drawnWidth;
    final int drawnHeight;

    // In drawn pixels from the top left corner; NaN where the lens sends no ray.
    final float[] xs;
    final float[] ys;

    /** The pixels that have a ray, by the row and then the column of their samples. */
    private final int[] bySample;

    private final int[] rowStarts;

    Warp(ViewCamera camera, Runnable checkpoint) {
        this.camera = camera;
        Memory.reserve(
                (long) width() * height() * BYTES_PER_PIXEL,
                "Distorting a picture of " + width() + " × " + height() + " pixels");
        drawnWidth = camera.drawnWidth();
        drawnHeight = camera.drawnHeight();
        xs = new float[Math.multiplyExact(width(), height())];
        ys = new float[xs.length];
        trace(checkpoint);
        int[] withRays = IntStream.range(0, xs.length)
                .filter(pixel -> !Float.isNaN(xs[pixel]))
                .toArray();
        int[] byColumn = new int[withRays.length];
        sort(withRays, xs, drawnWidth, byColumn);
        bySample = withRays;
        rowStarts = sort(byColumn, ys, drawnHeight, bySample);
    }

    private void trace(Runnable checkpoint) {
        LensField field = requireNonNull(camera.lens().bending());
        LensField.Edges picture = ((Camera.Intrinsics) camera.lens()).edges();
        LensField.Edges rays = field.edges();
        double pixelWidth = camera.pixelWidth();
        double pixelHeight = camera.pixelHeight();
        double perX = drawnWidth / (rays.right() - rays.left());
        double perY = drawnHeight / (rays.bottom() - rays.top());
        Vector2d ray = new Vector2d();
        Vector2d last = new Vector2d();
        for (int y = 0, pixel = 0; y < height(); y++) {
            checkpoint.run();
            for (int x = 0; x < width(); x++, pixel++) {
                // The last two rays point to the next.
                ray.set(2 * ray.x - last.x, 2 * ray.y - last.y);
                last.add(ray).div(2);
                boolean found = field.undistort(
                        picture.left() + (x + 0.5) * pixelWidth, picture.top() + (y + 0.5) * pixelHeight, ray);
                xs[pixel] = (float) ((ray.x - rays.left()) * perX);
                ys[pixel] = (float) ((ray.y - rays.top()) * perY);
                if (!(found && xs[pixel] >= 0 && xs[pixel] < drawnWidth && ys[pixel] >= 0 && ys[pixel] < drawnHeight)) {
                    xs[pixel] = ys[pixel] = Float.NaN;
                }
                if (x == 0 || !found) {
                    last.set(found ? ray : ray.zero());
                }
            }
        }
    }

    /** A counting sort by the whole parts of the keys. Returns where each whole number starts, and the last ends. */
    private static int[] sort(int[] pixels, float[] keys, int range, int[] dest) {
        int[] starts = new int[range + 1];
        for (int pixel : pixels) {
            starts[(int) keys[pixel] + 1]++;
        }
        Arrays.setAll(starts, at -> at == 0 ? 0 : starts[at - 1] + starts[at]);
        int[] next = starts.clone();
        for (int pixel : pixels) {
            dest[next[(int) keys[pixel]]++] = pixel;
        }
        return starts;
    }

    public int width() {
        return camera.width();
    }

    public int height() {
        return camera.height();
    }

    /** How far a pixel's ray is from the centre of its sample, in drawn pixels. */
    public double rightOfSample(int pixel) {
        return xs[pixel] - (int) xs[pixel] - 0.5;
    }

    public double aboveSample(int pixel) {
        return (int) ys[pixel] + 0.5 - ys[pixel];
    }

    @Override
    public boolean fits(ViewCamera other) {
        return other.lens().equals(camera.lens()) && other.width() == width() && other.height() == height();
    }

    @Override
    public void forEachIn(Tile area, Visitor visitor) {
        for (int row = 0; row < area.height(); row++) {
            int y = drawnHeight - 1 - area.y() - row;
            for (int at = firstFrom(y, area.x()); at < rowStarts[y + 1]; at++) {
                int column = (int) xs[bySample[at]] - area.x();
                if (column >= area.width()) {
                    break;
                }
                visitor.visit(row * area.width() + column, bySample[at]);
            }
        }
    }

    private int firstFrom(int row, int column) {
        int low = rowStarts[row];
        for (int high = rowStarts[row + 1]; low < high; ) {
            int middle = (low + high) >>> 1;
            if (xs[bySample[middle]] < column) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
