package dev.diorama.bench.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.bench.Layout;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.store.TestStore;
import dev.diorama.web.JarProcess;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import javax.imageio.ImageIO;
import org.springframework.util.FileSystemUtils;

/** The seconds from starting the process to its being ready, and to the PNG of the README's first two commands. */
record FirstPicture(double ready, double picture) {
    /** How the jar is started. */
    interface Launch {
        JarProcess start(Path folder, List<String> jvmOptions, String... arguments) throws IOException;
    }

    /** A first start, which makes the store and the showcase, and then a second on that store. */
    static List<FirstPicture> twice(Launch launch, List<String> jvmOptions) throws IOException {
        TestStore store = TestStore.usual().create();
        try {
            return List.of(once(launch, jvmOptions, store), once(launch, jvmOptions, store));
        } finally {
            FileSystemUtils.deleteRecursively(store.folder());
        }
    }

    private static FirstPicture once(Launch launch, List<String> jvmOptions, TestStore store) throws IOException {
        Layout crate = new Layout(List.of(new Layout.Node(Layout.TOP, new Vec3(0, 0.5, 0), Layout.Role.LEAF)), 10);
        long start = System.nanoTime();
        try (JarProcess jar =
                launch.start(Path.of("target"), jvmOptions, store.settings().toArray(String[]::new))) {
            long ready = System.nanoTime();
            byte[] png = Stage.upload(jar.client(), crate).get("/render.png");
            long drawn = System.nanoTime();
            BufferedImage image = ImageIO.read(new ByteArrayInputStream(png));
            assertThat(image.getRGB(256, 256)).isNotEqualTo(image.getRGB(0, 0));
            jar.stop();
            return new FirstPicture((ready - start) / 1e9, (drawn - start) / 1e9);
        }
    }
}
