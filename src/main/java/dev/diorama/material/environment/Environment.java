package dev.diorama.material.environment;

import dev.diorama.geometry.array.ContentHash;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/**
 * Light from all around, blurred once for each of seven roughnesses, as the one texture that both renderers read. Each
 * roughness is an {@link Octahedron}; the roughest is also the light that a matt surface gets.
 *
 * <pre>
 * +-------+---+
 * |       | 1 |    level n has the roughness n / 6
 * |   0   +-+-+
 * |       |2|
 * |       |3456
 * +-------+
 * </pre>
 */
public final class Environment {
    public static final int WIDTH = 384;
    public static final int HEIGHT = 256;

    private static final int ROUGHEST = 6;

    private static final class BuiltIn {
        static final Environment STUDIO = new Environment(new Studio(), null);
    }

    private static final class BuiltInSkybox {
        static final Skybox STUDIO = Skybox.of(new Studio(), 1024);
    }

    private final ByteBuffer texels =
            ByteBuffer.allocate(WIDTH * HEIGHT * Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    private final String hash;

    /** Null for the studio's, which is made when it is first asked for. */
    private final @Nullable Skybox skybox;

    Environment(Radiance radiance, @Nullable Skybox skybox) {
        this.skybox = skybox;
        Vector3d direction = new Vector3d();
        Vector3d color = new Vector3d();
        float[] sharp = new float[3 * HEIGHT * HEIGHT];
        for (int texel = 0; texel < HEIGHT * HEIGHT; texel++) {
            Octahedron.direction(texel % HEIGHT, texel / HEIGHT, HEIGHT, direction);
            radiance.from(direction, color);
            color.min(new Vector3d(SharedExponent.BRIGHTEST));
            for (int k = 0; k < 3; k++) {
                sharp[3 * texel + k] = (float) color.get(k);
            }
            store(texel % HEIGHT, texel / HEIGHT, color);
        }
        LightTree tree = new LightTree(sharp, HEIGHT);
        for (int level = 1; level <= ROUGHEST; level++) {
            int size = Math.max(HEIGHT >> level, 32);
            for (int texel = 0; texel < size * size; texel++) {
                Octahedron.direction(texel % size, texel / size, size, direction);
                tree.blur(direction, (double) level / ROUGHEST, color);
                store(HEIGHT + size * Math.max(level - 3, 0) + texel % size, HEIGHT - 2 * size + texel / size, color);
            }
        }
        hash = ContentHash.of(texels.array());
    }

    /** The built-in one, which is made when it is first asked for. */
    public static Environment studio() {
        return BuiltIn.STUDIO;
    }

    /** Rows of little-endian texels in OpenGL's RGB9_E5 format. */
    public ByteBuffer texels() {
        return texels.asReadOnlyBuffer();
    }

    public String hash() {
        return hash;
    }

    /** How it looks as a background. */
    public Skybox skybox() {
        return skybox == null ? BuiltInSkybox.STUDIO : skybox;
    }

    private void store(int column, int row, Vector3d color) {
        texels.putInt((row * WIDTH + column) * Integer.BYTES, SharedExponent.pack(color));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Environment environment && hash.equals(environment.hash);
    }

    @Override
    public int hashCode() {
        return hash.hashCode();
    }

    @Override
    public String toString() {
        return hash;
    }
}
