package dev.diorama.render;

import static dev.diorama.guard.Refusals.assertRefused;
import static dev.diorama.render.Studio.assertPixel;
import static dev.diorama.render.Studio.shape;
import static dev.diorama.render.Studio.square;
import static dev.diorama.view.TestScene.at;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.lwjgl.opengl.GL33C.*;

import dev.diorama.geometry.shape.ShapeKind;
import dev.diorama.guard.Limits;
import dev.diorama.guard.Memory;
import dev.diorama.guard.Refusal;
import dev.diorama.guard.Reservation;
import dev.diorama.material.TestImages;
import dev.diorama.material.Texture;
import dev.diorama.material.image.Images;
import dev.diorama.render.egl.EglDevice;
import dev.diorama.render.egl.GlContext;
import dev.diorama.render.gpu.Batches;
import dev.diorama.render.gpu.Feature;
import dev.diorama.render.gpu.Finish;
import dev.diorama.render.gpu.Pass;
import dev.diorama.render.gpu.Programs;
import dev.diorama.render.pass.Painter;
import dev.diorama.render.pass.PictureOptions;
import dev.diorama.render.pass.Pixels;
import dev.diorama.view.TestScene;
import dev.diorama.view.list.DrawList;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.lwjgl.opengl.ARBRobustness;

/** Devices, the queue, memory, and what happens when they fail. */
class RendererIT {
    private static final Duration PATIENCE = Duration.ofMinutes(2);
    private static final DrawList RED_SQUARE =
            new Studio().add(square(), Paint.unlit("#ff0000")).list();

    @Test
    void softwareIsNamedAsSuchAndAutoFindsADevice() {
        try (Renderer software = Renderer.start(Studio.OPTIONS);
                Renderer auto = Renderer.start(new RenderOptions("auto", 0, 1))) {
            assertThat(software.status().name()).contains("llvmpipe");
            assertThat(software.status().hardware()).isFalse();
            assertThat(auto.status().available()).isTrue();
            assertDraws(auto);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"63", "-1", "gpu"})
    void aDeviceThatIsNotThereIsAnErrorThatListsThoseThatAre(String device) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Renderer.start(new RenderOptions(device, 0, 1)))
                .withMessageContainingAll("diorama.render.device is '" + device + "'", "[0 (", "(software)");
    }

    @Test
    void aFullQueueRefusesBeforeAnyWorkAndThenEmpties() {
        try (Renderer renderer = Renderer.start(new RenderOptions("software", 0, 1))) {
            Runnable secondCaller = () -> assertRefused(
                    () -> renderer.renderPng(RendererIT::failToList, true), Refusal.Kind.BUSY, null, "queue is full");
            renderer.renderPng(
                    () -> {
                        CompletableFuture.runAsync(secondCaller).join();
                        return RED_SQUARE;
                    },
                    true);

            assertRefused(() -> renderer.renderPng(RendererIT::failToList, true), Refusal.Kind.MISSING, null, "gone");
            assertDraws(renderer);
        }
    }

    @Test
    void callersOnManyThreadsEachGetTheirOwnPicture() {
        try (Renderer renderer = Renderer.start(new RenderOptions("software", 0, 8, 3, PATIENCE))) {
            List<CompletableFuture<byte[]>> pictures = IntStream.range(0, 8)
                    .mapToObj(i -> new Studio().add(square(), Paint.unlit("#%02x0000".formatted(30 * i))))
                    .map(studio -> CompletableFuture.supplyAsync(
                            () -> renderer.renderPng(studio::list, true), work -> new Thread(work).start()))
                    .toList();

            for (int i = 0; i < pictures.size(); i++) {
                assertPixel(Picture.of(pictures.get(i).join()).center(), 30 * i, 0, 0, 255);
            }
        }
    }

    @Test
    void aPictureThatNeedsMoreThanTheCacheIsTheSameAndLeavesNothingBehind() {
        Studio studio = new Studio()
                .add(
                        at(-0.5, 0, 0),
                        shape(ShapeKind.SPHERE),
                        Paint.unlit("#ff0000").wireframe())
                .add(
                        at(0.5, 0, 0),
                        square().uvs(new float[8]),
                        textured(TestImages.png(1, 0x00FF00FF), Limits.DEFAULT));
        DrawList list = studio.list();

        try (GlThread gl = GlThread.start("software", 0, () -> 0)) {
            for (int i = 0; i < 2; i++) {
                Pixels pixels = call(gl, painter -> paint(painter, list, PictureOptions.ofScene(true)));
                assertThat(Picture.of(pixels.png()).psnr(studio.shoot())).isInfinite();
            }
            assertThat(aliveIn(gl))
                    .as("what is left, which is the textures for poses, lamps and the resolved picture")
                    .isEqualTo(3);
        }
    }

    @Test
    void whatIsDrawnOnceLeavesTheDeviceAndCrowdsOutNothing() {
        DrawList other = new Studio()
                .add(square().uvs(new float[8]), textured(TestImages.png(1, 0x00FF00FF), Limits.DEFAULT))
                .list();
        try (GlThread gl = GlThread.start("software", 0, () -> 64 << 20)) {
            call(gl, RendererIT::paintRedSquare);
            long kept = aliveIn(gl);
            for (DrawList list : List.of(other, RED_SQUARE)) {
                call(gl, painter -> paint(painter, list, new PictureOptions(true, false, true)));
                assertThat(aliveIn(gl)).isEqualTo(kept);
            }
            call(gl, painter -> paint(painter, other, PictureOptions.ofScene(true)));
            assertThat(aliveIn(gl)).isEqualTo(kept + 2);
        }
    }

    @Test
    void aSecondContextDrawsOnlyWhileTheFirstIsBusy() {
        try (Contexts contexts = new Contexts(new RenderOptions("software", 0, 8, 2, PATIENCE))) {
            Painter first = contexts.call("a", (painter, checkpoint) -> painter);
            Painter second = contexts.call(
                    "a",
                    (busy, outer) -> contexts.call("a", (painter, checkpoint) -> {
                        assertRed(paintRedSquare(painter));
                        return painter;
                    }));
            assertThat(second).isNotSameAs(first);
            assertThat(contexts.<Painter>call("a", (painter, checkpoint) -> painter))
                    .isSameAs(first);
        }
    }

    @Test
    void whatWasDrawnCountsAsTheCallersMemoryUntilItHasEnded() {
        long pixels = (long) RED_SQUARE.camera().width() * RED_SQUARE.camera().height();
        Map<Long, Function<Renderer.Turn, ?>> byBytesAPixel = Map.of(
                4L, turn -> turn.paint(RED_SQUARE, PictureOptions.ofScene(false)),
                8L, turn -> turn.sense(RED_SQUARE),
                24L, turn -> turn.capture(RED_SQUARE, false, true, node -> node));
        try (Renderer renderer = Renderer.start(new RenderOptions("software", 0, 8, 2, PATIENCE))) {
            byBytesAPixel.forEach((bytes, drawing) -> {
                try (Reservation request = Memory.open()) {
                    renderer.inTurn("a", drawing);
                    assertThat(request.heldBytes()).isGreaterThanOrEqualTo(bytes * pixels);
                }
            });
        }
    }

    @Test
    void aContextAsksToBeToldOfResets() {
        try (GlThread gl = GlThread.start("software", 0, () -> 0)) {
            int strategy = call(gl, painter -> glGetInteger(ARBRobustness.GL_RESET_NOTIFICATION_STRATEGY_ARB));
            assertThat(strategy).isEqualTo(ARBRobustness.GL_LOSE_CONTEXT_ON_RESET_ARB);
        }
    }

    @Test
    void aResetFailsOnlyThePictureThatItHits() {
        AtomicBoolean reset = new AtomicBoolean();
        try (GlThread gl =
                GlThread.start(() -> new Resettable(EglDevice.open("software", 0), reset), 0, () -> 64 << 20)) {
            assertRed(call(gl, RendererIT::paintRedSquare));
            Painter first = call(gl, painter -> painter);

            assertRefused(
                    () -> call(gl, painter -> reset.getAndSet(true)), Refusal.Kind.UNAVAILABLE, null, "was reset");
            Painter second = call(gl, painter -> painter);
            assertThat(second).isNotSameAs(first);
            assertRed(call(gl, RendererIT::paintRedSquare));

            reset.set(true);
            assertRed(call(gl, RendererIT::paintRedSquare));
            assertThat(RendererIT.<Painter>call(gl, painter -> painter)).isNotSameAs(second);
        }
    }

    /** A real context that reports a reset when told to, which the software driver never has. */
    private record Resettable(GlContext real, AtomicBoolean reset) implements GlContext {
        @Override
        public String name() {
            return real.name();
        }

        @Override
        public boolean isHardware() {
            return real.isHardware();
        }

        @Override
        public boolean wasReset() {
            return real.wasReset() || reset.getAndSet(false);
        }

        @Override
        public void close() {
            real.close();
        }
    }

    @Test
    void theShadersLeastRecentlyUsedAreDeleted() {
        Finish finish = Batches.of(RED_SQUARE, Batches.Choice.NONE)
                .calls()
                .get(0)
                .state()
                .finish();
        try (GlThread gl = GlThread.start("software", 0, () -> 0)) {
            List<Boolean> alive = call(gl, painter -> {
                Programs programs = new Programs(2);
                List<Integer> names = Stream.of(Feature.MASK, Feature.BLEND, Feature.MASK, Feature.COLORS)
                        .map(feature -> programs.use(Pass.SURFACE, Set.of(feature), finish).name)
                        .toList();
                return names.stream().map(name -> glIsProgram(name)).toList();
            });
            assertThat(alive).containsExactly(true, false, true, true);
        }
    }

    @Test
    void contextsTakeTheGpusInTurn() {
        List<EglDevice> devices = List.of(
                new EglDevice(0, 0, true, "software"),
                new EglDevice(1, 0, false, "GPU"),
                new EglDevice(2, 0, false, "GPU"));
        assertThat(EglDevice.gpusFirst(devices, 0)).extracting(EglDevice::index).containsExactly(1, 2, 0);
        assertThat(EglDevice.gpusFirst(devices, 3)).extracting(EglDevice::index).containsExactly(2, 1, 0);
    }

    @Test
    void aDeviceThatRanOutOfMemoryRefusesAndThenDrawsAgain() {
        try (GlThread gl = GlThread.start("software", 0, () -> 64 << 20)) {
            assertRefused(
                    () -> call(gl, painter -> allocateATerabyte()), Refusal.Kind.TOO_LARGE, null, "out of memory");

            Pixels pixels = call(gl, RendererIT::paintRedSquare);
            assertPixel(Picture.of(pixels.png()).center(), 255, 0, 0, 255);
        }
    }

    @Test
    void aNumberedDeviceThatIsGoneAfterAFailureRefusesUntilItIsBack() {
        Iterator<String> devices = List.of("software", "63", "software").iterator();
        try (GlThread gl = GlThread.start(() -> EglDevice.open(devices.next(), 0), 0, () -> 64 << 20)) {
            assertRefused(
                    () -> call(gl, painter -> allocateATerabyte()), Refusal.Kind.TOO_LARGE, null, "out of memory");
            assertRefused(() -> call(gl, painter -> glGetError()), Refusal.Kind.UNAVAILABLE, null, "no such device");
            assertThat(RendererIT.<Integer>call(gl, painter -> glGetError())).isEqualTo(GL_NO_ERROR);
        }
    }

    @Test
    void whatIsTooLargeForTheDeviceOrTheHeapIsRefused() {
        Limits generous = new Limits(1, 1, 1, 1 << 20, 1, 1, 100_000);
        DrawList wideTexture = new Studio()
                .add(square().uvs(new float[8]), textured(TestImages.png(40_000, new int[40_000]), generous))
                .list();
        DrawList hugePicture = new TestScene().look(TestScene.framed(1_000_000, 1_000_000));

        try (Renderer renderer = Renderer.start(Studio.OPTIONS)) {
            assertRefused(() -> renderer.renderPng(() -> wideTexture, true), Refusal.Kind.TOO_LARGE, null, "40000 × 1");
            assertRefused(() -> renderer.renderPng(() -> hugePicture, true), Refusal.Kind.TOO_LARGE, null, "-Xmx");
            assertDraws(renderer);
        }
    }

    @Test
    void aClosedRendererRefuses() {
        Renderer renderer = Renderer.start(Studio.OPTIONS);
        renderer.close();

        assertRefused(() -> renderer.renderPng(() -> RED_SQUARE, true), Refusal.Kind.UNAVAILABLE, null, "stopped");
    }

    private static <T> T call(GlThread gl, Function<Painter, T> work) {
        return GlThread.resultOf(gl.submit(work));
    }

    private static Pixels paint(Painter painter, DrawList list, PictureOptions options) {
        return painter.paint(list, Batches.of(list, Batches.Choice.NONE), options, null, () -> {});
    }

    private static Pixels paintRedSquare(Painter painter) {
        return paint(painter, RED_SQUARE, PictureOptions.ofScene(true));
    }

    private static void assertRed(Pixels pixels) {
        assertPixel(Picture.of(pixels.png()).center(), 255, 0, 0, 255);
    }

    private static Paint textured(byte[] png, Limits limits) {
        return Paint.unlit("#ffffff").textured(Texture.of(Images.read(png, limits)));
    }

    private static long aliveIn(GlThread gl) {
        return call(
                gl,
                painter -> IntStream.range(1, 100)
                        .map(name -> (glIsTexture(name) ? 1 : 0) + (glIsVertexArray(name) ? 1 : 0))
                        .sum());
    }

    private static int allocateATerabyte() {
        int buffer = glGenBuffers();
        glBindBuffer(GL_ARRAY_BUFFER, buffer);
        glBufferData(GL_ARRAY_BUFFER, 1L << 40, GL_STATIC_DRAW);
        return buffer;
    }

    private static DrawList failToList() {
        throw Refusal.missing("The scene is gone.");
    }

    private static void assertDraws(Renderer renderer) {
        assertPixel(Picture.of(renderer.renderPng(() -> RED_SQUARE, true)).center(), 255, 0, 0, 255);
    }
}
