package dev.diorama.physics.bullet;

import com.jme3.bullet.collision.shapes.CollisionShape;
import com.jme3.bullet.collision.shapes.EmptyShape;
import com.jme3.bullet.objects.PhysicsBody;
import com.jme3.bullet.util.NativeLibrary;
import dev.diorama.guard.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.commons.io.FileUtils;
import org.lwjgl.system.Platform;

/** Loads Bullet when it is first needed. */
public final class BulletLibrary {
    /** A body that has been still for so long falls asleep. */
    private static final float SECONDS_TO_SLEEP = 0.5f;

    /** It logs a line for each body. A logger that nobody holds forgets its level. */
    private static final Logger BULLET_LOG = Logger.getLogger("com.jme3");

    private static boolean loaded;

    private BulletLibrary() {}

    public static synchronized void load() {
        if (loaded) {
            return;
        }
        BULLET_LOG.setLevel(Level.WARNING);
        String name = System.mapLibraryName("bulletjme");
        String system = switch (Platform.get()) {
            case MACOSX -> "osx";
            case LINUX, WINDOWS, FREEBSD -> Platform.get().name().toLowerCase(Locale.ROOT);
        };
        String processor =
                System.getProperty("os.arch").replace("amd64", "x86_64").replace("aarch64", "arm64");
        try (InputStream packed =
                BulletLibrary.class.getResourceAsStream("/native/" + system + "/" + processor + "/" + name)) {
            if (packed == null) {
                throw Refusal.unavailable(
                        "Physics runs on Linux on x86-64 and ARM64, on macOS on ARM64, and on Windows on x86-64.");
            }
            unpackAndLoad(packed, name);
        } catch (IOException | UnsatisfiedLinkError e) {
            throw Refusal.unavailable(
                    "Bullet's library cannot be unpacked and run in the temporary folder, which must have room and not be mounted noexec: "
                            + e.getMessage());
        }
        NativeLibrary.setStartupMessageEnabled(false);
        PhysicsBody.setDeactivationDeadline(SECONDS_TO_SLEEP);
        // The first object sets up the library's static state, which two threads must not do at once.
        CollisionShape unused = new EmptyShape(false);
        loaded = true;
    }

    /** The file is deleted at once, so that a process which is killed leaves none behind. */
    private static void unpackAndLoad(InputStream packed, String name) throws IOException {
        Path folder = Files.createTempDirectory("diorama-bullet");
        try {
            Files.copy(packed, folder.resolve(name));
            System.load(folder.resolve(name).toAbsolutePath().toString());
        } finally {
            FileUtils.deleteQuietly(folder.toFile());
        }
    }
}
