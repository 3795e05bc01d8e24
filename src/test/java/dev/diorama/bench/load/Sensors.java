package dev.diorama.bench.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;

/** What a robot with a depth camera sends. No cloud is like the one before it, and no image like any other. */
final class Sensors {
    static final int JOINTS = 7;

    private static final int VARIANTS = 7;
    private static final int WIDTH = 640;
    private static final int HEIGHT = 480;
    private static final int LOST_ONE_IN = 50;
    private static final int SRGB_BYTES = 1024;

    private final List<byte[]> clouds = new ArrayList<>();
    private final List<byte[]> images = new ArrayList<>();

    Sensors(int points) throws IOException {
        Random random = new Random(17);
        for (int i = 0; i < VARIANTS; i++) {
            clouds.add(cloud(points, random));
            images.add(jpeg(random));
        }
    }

    static String arm() {
        return IntStream.range(0, JOINTS)
                .mapToObj(i ->
                        "{'id':'j%d','parent':'%s','position':[0,0.2,0],'mesh':{'shape':'box','size':0.1},'joint':{'type':'continuous','axis':[0,0,1]}}"
                                .formatted(i, i == 0 ? "arm" : "j" + (i - 1)))
                .collect(Collectors.joining(",", "[{'id':'arm'},", "]"));
    }

    static double angle(int tick, int joint) {
        return Math.sin(tick / 20.0 + joint);
    }

    static byte[] joints(int tick) {
        return IntStream.range(0, JOINTS)
                .mapToObj(i -> "\"j" + i + "\":" + angle(tick, i))
                .collect(Collectors.joining(",", "{\"under\":\"arm\",\"values\":{", "}}"))
                .getBytes(UTF_8);
    }

    byte[] cloud(int tick) {
        return clouds.get(tick % VARIANTS);
    }

    /** A comment after the first marker makes it a file of its own. */
    byte[] image(int tick) {
        byte[] jpeg = images.get(tick % VARIANTS);
        return ByteBuffer.allocate(jpeg.length + 8)
                .put(jpeg, 0, 2)
                .putInt(0xFFFE_0006)
                .putInt(tick)
                .put(jpeg, 2, jpeg.length - 2)
                .array();
    }

    /** The points that count come with some that had no return. */
    private static byte[] cloud(int points, Random random) {
        int count = points + points / LOST_ONE_IN;
        ByteBuffer mesh = ByteBuffer.allocate(24 + 16 * count).order(ByteOrder.LITTLE_ENDIAN);
        mesh.put("DIOM".getBytes(UTF_8))
                .putInt(0)
                .putInt(SRGB_BYTES)
                .putInt(count)
                .putInt(0)
                .putInt(-1);
        for (int i = 0; i < 3 * count; i++) {
            mesh.putFloat(i / 3 % (LOST_ONE_IN + 1) == LOST_ONE_IN ? Float.NaN : 4 * random.nextFloat() - 2);
        }
        random.ints(count).forEach(color -> mesh.putInt(color | 0xFF00_0000));
        return mesh.array();
    }

    private static byte[] jpeg(Random random) throws IOException {
        BufferedImage image = new BufferedImage(WIDTH, HEIGHT, BufferedImage.TYPE_INT_RGB);
        for (int y = 0; y < HEIGHT; y++) {
            for (int x = 0; x < WIDTH; x++) {
                image.setRGB(x, y, 0x010000 * (x / 4) + 0x000100 * (y / 4) + 0x010101 * random.nextInt(64));
            }
        }
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        ImageIO.write(image, "jpeg", file);
        return file.toByteArray();
    }
}
