package dev.diorama.render.pass;

import static org.lwjgl.opengl.GL33C.*;

import dev.diorama.geometry.math.Vec3;
import dev.diorama.geometry.mesh.Primitive;
import dev.diorama.render.gpu.Batches;
import dev.diorama.render.gpu.Drawer;
import dev.diorama.render.gpu.Pass;
import dev.diorama.render.gpu.Programs;
import dev.diorama.render.gpu.TextureUnits;
import dev.diorama.render.gpu.Tile;
import dev.diorama.view.camera.ViewCamera;
import java.util.List;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;

/**
 * A soft shadow on an unseen floor. It looks at the items from below, and darkens the floor the more, and the more
 * sharply, the nearer they come to it.
 */
final class GroundShadow {
    private static final int SIZE = 128;

    /**
     * What is lower than {@code height}, a share of the floor's side, adds up to {@code darkness}.
     *
     * @param blur in texels
     */
    private record Layer(double height, int blur, double darkness) {}

    private static final List<Layer> LAYERS =
            List.of(new Layer(0.015, 1, 0.35), new Layer(0.08, 3, 0.3), new Layer(0.5, 8, 0.3));

    private final ShadowMaps heights = new ShadowMaps(SIZE);
    private final int darkness = TextureUnits.newTexture(TextureUnits.BEHIND, GL_LINEAR);
    private final int vertexArray = glGenVertexArrays();
    private final int program = Programs.link("", "ground.vert", "ground.frag");

    GroundShadow() {
        glUniform1i(glGetUniformLocation(program, "darkness"), TextureUnits.BEHIND);
    }

    /** Works the shadow out, as the footprint's projection, {@code toClip}, sees the items. */
    void prepare(Drawer drawer, Matrix4dc toClip, Batches batches) {
        heights.makeRoom(1);
        heights.clear(0);
        drawer.setView(toClip, new Tile(0, 0, SIZE, SIZE));
        batches.calls().stream()
                .filter(batch -> batch.state().drawnAs() == Primitive.TRIANGLES)
                .forEachOrdered(batch -> drawer.draw(Pass.SHADOW, batch.state().silhouette(), batch));
        float[] shadow = shadowOf(heights.read());
        TextureUnits.bind(TextureUnits.BEHIND, darkness);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_R16F, SIZE, SIZE, 0, GL_RED, GL_FLOAT, shadow);
    }

    private static float[] shadowOf(float[] reversedHeights) {
        float[] shadow = new float[SIZE * SIZE];
        float[] cover = new float[SIZE * SIZE];
        for (Layer layer : LAYERS) {
            for (int i = 0; i < cover.length; i++) {
                cover[i] = (float) Math.max(0, 1 - (1 - reversedHeights[i]) / layer.height());
            }
            // Three box filters along each axis are close to a Gaussian.
            for (int pass = 0; pass < 6; pass++) {
                cover = blurredAndTransposed(cover, layer.blur());
            }
            for (int i = 0; i < cover.length; i++) {
                shadow[i] += (float) ((1 - shadow[i]) * layer.darkness() * cover[i]);
            }
        }
        return shadow;
    }

    private static float[] blurredAndTransposed(float[] values, int radius) {
        float[] blurred = new float[values.length];
        for (int row = 0; row < SIZE; row++) {
            double sum = 0;
            for (int column = -radius; column < SIZE; column++) {
                sum += column + radius < SIZE ? values[row * SIZE + column + radius] : 0;
                sum -= column > radius ? values[row * SIZE + column - radius - 1] : 0;
                if (column >= 0) {
                    blurred[column * SIZE + row] = (float) (sum / (2 * radius + 1));
                }
            }
        }
        return blurred;
    }

    /** Blends the shadow into a tile that holds only the background so far. */
    void draw(Footprint footprint, ViewCamera camera, Tile tile) {
        Matrix4d crop = tile.crop(camera.drawnWidth(), camera.drawnHeight());
        Matrix4d uncrop = crop.invert(new Matrix4d());
        Matrix4d squareToClip = crop.mul(camera.projection())
                .mul(camera.view(Vec3.ZERO))
                .mul(footprint.projection().invertAffine(new Matrix4d()));
        glUseProgram(program);
        glUniformMatrix4fv(glGetUniformLocation(program, "squareToClip"), false, squareToClip.get(new float[16]));
        glUniform4f(
                glGetUniformLocation(program, "tileToPicture"),
                (float) uncrop.m00(),
                (float) uncrop.m11(),
                (float) uncrop.m30(),
                (float) uncrop.m31());
        TextureUnits.bind(TextureUnits.BEHIND, darkness);
        glBindVertexArray(vertexArray);
        glDisable(GL_CULL_FACE);
        glEnable(GL_BLEND);
        glDepthMask(false);
        // The view's depth range is fitted to the items, and the floor reaches past it.
        glEnable(GL_DEPTH_CLAMP);
        glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
        glDisable(GL_DEPTH_CLAMP);
    }
}
