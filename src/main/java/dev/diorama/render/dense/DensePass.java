package dev.diorama.render.dense;

import static org.lwjgl.opengl.GL33C.*;

import dev.diorama.guard.Memory;
import dev.diorama.render.gpu.Batches;
import dev.diorama.render.gpu.Drawer;
import dev.diorama.render.gpu.FrameUniforms;
import dev.diorama.render.gpu.Programs;
import dev.diorama.render.gpu.TextureUnits;
import dev.diorama.render.gpu.Tile;
import dev.diorama.view.camera.ViewCamera;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntConsumer;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.joml.Matrix3d;
import org.joml.Matrix4d;
import org.jspecify.annotations.Nullable;

/** Draws the dense items of a tile into the framebuffer that is bound, with their depths, as if GL had drawn them. */
public final class DensePass {
    /** So many are worked on at a time, which bounds the memory whatever the picture's size. */
    private static final int BAND_PIXELS = 5 << 16;

    private static final int TRIANGLES_IN_A_SHARE = 8192;
    private static final int BLOCKS_IN_A_SHARE = 32;

    /** Fragments are shaded in rows of this many. */
    private static final int COLUMNS = 512;

    private enum Output {
        COLORS,
        INSTANCES,
        NORMALS
    }

    private record Band(Tile tile, Tile rows) {}

    private record Variant(Output output, int perPixel) {}

    private final TextureBuffer hits = new TextureBuffer(TextureUnits.SAMPLES, GL_RG32UI);
    private final TextureBuffer fragments = new TextureBuffer(TextureUnits.FRAGMENTS, GL_RGBA32F);
    private final int shaded = TextureUnits.newTexture(TextureUnits.BEHIND, GL_NEAREST);
    private final int shadedFramebuffer = glGenFramebuffers();
    private final int noVertices = glGenVertexArrays();
    private final int blockVertices = glGenVertexArrays();
    private final int blockCenters = glGenBuffers();
    private final Map<Variant, Integer> programs = new HashMap<>();
    private final Drawer drawer;

    /** What colour has found at the pixels' centres, while a capture is drawn. */
    private @Nullable Map<Band, Samples> centers;

    public DensePass(Drawer drawer) {
        this.drawer = drawer;
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, COLUMNS, 4 * BAND_PIXELS / COLUMNS, 0, GL_RGBA, GL_UNSIGNED_BYTE, 0L);
        glBindVertexArray(blockVertices);
        glBindBuffer(GL_ARRAY_BUFFER, blockCenters);
        glEnableVertexAttribArray(0);
        glVertexAttribPointer(0, 2, GL_FLOAT, false, 0, 0);
        glPointSize(Samples.SIDE);
    }

    /** Leaves the drawer's view on the tile, as does {@link #sense}. */
    public void paint(List<Batches.Batch> dense, Batches all, ViewCamera camera, Tile tile) {
        int[] pattern = glGetInteger(GL_SAMPLES) > 1 ? Samples.FOUR : Samples.CENTER;
        Memory.inScratch(() -> new Drawing(dense, all, camera, tile, Output.COLORS, pattern, program -> {}).run());
    }

    /** Writes the outputs of the sensor pass. {@code prepare} is given the program, to set that pass's uniforms. */
    public void sense(
            List<Batches.Batch> dense,
            Batches all,
            ViewCamera camera,
            Tile tile,
            boolean normals,
            IntConsumer prepare) {
        Output output = normals ? Output.NORMALS : Output.INSTANCES;
        Memory.inScratch(() -> new Drawing(dense, all, camera, tile, output, Samples.CENTER, prepare).run());
    }

    /** Runs a painting and then a sensing of the same batches, with one pass over their triangles. */
    public <T> T inOnePass(ViewCamera camera, Supplier<T> drawing) {
        return Memory.scratch(() -> {
            Memory.reserve((long) camera.drawnWidth() * camera.drawnHeight() * Long.BYTES, "Drawing the scene");
            centers = new HashMap<>();
            try {
                return drawing.get();
            } finally {
                centers = null;
            }
        });
    }

    private static int link(Variant variant) {
        String pass = switch (variant.output) {
            case COLORS -> "";
            case INSTANCES -> "#define SENSOR_PASS\n";
            case NORMALS -> "#define SENSOR_PASS\n#define SENSED_NORMALS\n";
        };
        return Programs.link(
                pass
                        + String.format(
                                Locale.ROOT,
                                "#define SIDE %d\n#define SAMPLES %d\n#define COLUMNS %d\n#define COLUMN_BITS %d\n",
                                Samples.SIDE,
                                variant.perPixel,
                                COLUMNS,
                                Integer.numberOfTrailingZeros(COLUMNS)),
                "dense-blocks.vert",
                "dense-blocks.frag");
    }

    private final class Drawing {
        private final Triangles triangles;
        private final ViewCamera camera;
        private final Tile tile;
        private final Output output;
        private final int[] pattern;
        private final IntConsumer prepare;
        private final Matrix4d toClip;
        private final Matrix4d toPixels;
        private final Matrix3d toRay;

        Drawing(
                List<Batches.Batch> dense,
                Batches all,
                ViewCamera camera,
                Tile tile,
                Output output,
                int[] pattern,
                IntConsumer prepare) {
            this.triangles = new Triangles(dense, all.instances());
            this.camera = camera;
            this.tile = tile;
            this.output = output;
            this.pattern = pattern;
            this.prepare = prepare;
            toClip = FrameUniforms.toClip(camera, tile);
            Matrix4d m = new Matrix4d()
                    .scaling(tile.width() / 2.0, tile.height() / 2.0, 1)
                    .translate(1, 1, 0)
                    .mul(toClip);
            toPixels = m;
            toRay = new Matrix3d(m.m00(), m.m01(), m.m03(), m.m10(), m.m11(), m.m13(), m.m20(), m.m21(), m.m23())
                    .invert();
        }

        void run() {
            int width = inWholeBlocks(tile.width());
            int rows = Math.min(BAND_PIXELS / width / Samples.SIDE * Samples.SIDE, inWholeBlocks(tile.height()));
            Memory.reserve((long) rows * width * pattern.length / 2 * Long.BYTES, "Drawing the scene");
            for (int y = 0; y < tile.height(); y += rows) {
                Samples samples = rasterize(new Tile(0, y, tile.width(), Math.min(rows, tile.height() - y)));
                int[] blocks = samples.filled();
                if (blocks.length > 0) {
                    store(samples, blocks);
                    drawBlocks(samples, blocks);
                }
            }
            drawer.setView(toClip, tile.atOrigin());
        }

        private Samples rasterize(Tile band) {
            Map<Band, Samples> kept = centers;
            Samples known = kept == null || output == Output.COLORS ? null : kept.remove(new Band(tile, band));
            if (known != null) {
                return known;
            }
            Samples samples = new Samples(band, pattern);
            boolean keeps = kept != null && output == Output.COLORS;
            List<Samples> targets = keeps && samples.perPixel > 1
                    ? List.of(samples, new Samples(band, Samples.CENTER))
                    : List.of(samples);
            share(
                    triangles.count(),
                    TRIANGLES_IN_A_SHARE,
                    () -> new Rasterizer(triangles, toPixels, camera, targets)::draw);
            if (kept != null && keeps) {
                kept.put(new Band(tile, band), targets.get(targets.size() - 1));
            }
            return samples;
        }

        private void store(Samples samples, int[] blocks) {
            long hitBytes = (long) blocks.length * samples.perBlock() * Long.BYTES;
            if (output == Output.INSTANCES) {
                hits.write(
                        hitBytes,
                        out -> forEachBlock(
                                samples,
                                blocks,
                                (writer, i) -> writer.writeInstances(blocks[i], i, out.asIntBuffer())));
                return;
            }
            int[] starts = new int[blocks.length + 1];
            forEachBlock(
                    samples,
                    blocks,
                    (writer, i) -> starts[i + 1] = Fragments.countIn(samples.hits(blocks[i]), samples.perPixel));
            Arrays.parallelPrefix(starts, Integer::sum);
            int count = starts[blocks.length];
            hits.write(
                    hitBytes,
                    hitsOut -> fragments.write(
                            (long) count * Fragments.FLOATS * Float.BYTES,
                            out -> forEachBlock(
                                    samples,
                                    blocks,
                                    (writer, i) -> writer.write(
                                            blocks[i], i, hitsOut.asIntBuffer(), starts[i], out.asFloatBuffer()))));
            if (output == Output.COLORS) {
                shade(count);
            }
        }

        private void forEachBlock(Samples samples, int[] blocks, ObjIntConsumer<Fragments> work) {
            share(blocks.length, BLOCKS_IN_A_SHARE, () -> {
                Fragments writer = new Fragments(triangles, toRay, samples);
                return (from, to) -> IntStream.range(from, to).forEach(i -> work.accept(writer, i));
            });
        }

        private void share(int count, int inAShare, Supplier<Shares.Worker> workers) {
            Shares.run(count, inAShare, drawer::checkpoint, workers);
        }

        private void shade(int count) {
            int target = glGetInteger(GL_DRAW_FRAMEBUFFER_BINDING);
            glBindFramebuffer(GL_DRAW_FRAMEBUFFER, shadedFramebuffer);
            glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, shaded, 0);
            glBindVertexArray(noVertices);
            drawer.shadeFragments(toClip, new Tile(0, 0, COLUMNS, (count + COLUMNS - 1) / COLUMNS));
            glBindFramebuffer(GL_DRAW_FRAMEBUFFER, target);
            TextureUnits.bind(TextureUnits.BEHIND, shaded);
        }

        private void drawBlocks(Samples samples, int[] blocks) {
            // A point whose centre is outside the viewport is not drawn at all.
            int width = inWholeBlocks(tile.width());
            int height = inWholeBlocks(tile.height());
            float[] centers = new float[2 * blocks.length];
            for (int i = 0; i < blocks.length; i++) {
                centers[2 * i] = (2f * samples.left(blocks[i]) + Samples.SIDE) / width - 1;
                centers[2 * i + 1] = (2f * samples.bottom(blocks[i]) + Samples.SIDE) / height - 1;
            }
            int program = programs.computeIfAbsent(new Variant(output, samples.perPixel), DensePass::link);
            glUseProgram(program);
            prepare.accept(program);
            double offset = camera.near() / (camera.far() - camera.near());
            glUniform2f(glGetUniformLocation(program, "toReversed"), (float) -offset, (float) (offset * camera.far()));
            glViewport(0, 0, width, height);
            glBindVertexArray(blockVertices);
            glBindBuffer(GL_ARRAY_BUFFER, blockCenters);
            glBufferData(GL_ARRAY_BUFFER, centers, GL_STREAM_DRAW);
            glDrawArrays(GL_POINTS, 0, blocks.length);
            glFlush();
        }
    }

    private static int inWholeBlocks(int pixels) {
        return (pixels + Samples.SIDE - 1) / Samples.SIDE * Samples.SIDE;
    }
}
