package dev.diorama.service.asset;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.diorama.codec.Contents;
import dev.diorama.guard.Budget;
import dev.diorama.guard.BudgetedCache;
import dev.diorama.guard.Limits;
import dev.diorama.guard.Memory;
import dev.diorama.guard.Refusal;
import dev.diorama.guard.Reservation;
import dev.diorama.guard.RetainedSize;
import dev.diorama.material.environment.Environment;
import dev.diorama.material.environment.HdrFile;
import dev.diorama.material.image.Image;
import dev.diorama.material.image.Images;
import dev.diorama.model.Edition;
import dev.diorama.model.Model;
import dev.diorama.model.Models;
import dev.diorama.model.SideFiles;
import dev.diorama.scene.component.Components;
import dev.diorama.store.ContentStore;
import java.time.Duration;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;

/** Reads uploaded files, and keeps what was made of them for a while. */
@Component
final class AssetFiles implements Contents {
    /** A file that was taken in once must still open after a limit has been lowered. */
    private static final Limits NO_LIMITS = new Limits(
            Long.MAX_VALUE,
            Limits.DEFAULT.jsonDepth() * 8,
            Long.MAX_VALUE,
            Long.MAX_VALUE,
            Integer.MAX_VALUE,
            Integer.MAX_VALUE,
            Integer.MAX_VALUE);

    private static final int MOST_MEASURED = 10_000;

    private final ContentStore store;
    /** Finds whatever a scene still uses, so that a file is in memory once however often it is placed. */
    private final Cache<String, Object> inUse =
            Caffeine.newBuilder().weakValues().build();

    private final BudgetedCache<String, Object> recent = new BudgetedCache<>(
            Caffeine.newBuilder().expireAfterAccess(Duration.ofMinutes(2)), Budget.HEAP.limit() / 4);

    /** By hash: what reading a file takes beyond its result. */
    private final Cache<String, Long> workingBytes =
            Caffeine.newBuilder().maximumSize(MOST_MEASURED).build();

    AssetFiles(ContentStore store) {
        this.store = store;
    }

    /** Tells the format from the bytes, and proves that the file can be read. */
    Asset.Facts examine(String hash, byte[] file, Limits limits) {
        if (Models.recognises(file)) {
            return Asset.Facts.of(read(hash, file.length, () -> Models.read(file, limits)));
        }
        if (Images.recognises(file)) {
            Image image = read(hash, file.length, () -> Images.read(file, limits));
            return Asset.Facts.of(image, image.format());
        }
        if (HdrFile.recognises(file)) {
            HdrFile hdr = new HdrFile(file);
            read(hash, file.length, () -> hdr.environment(limits));
            return new Asset.Facts(Asset.Facts.HDR, null, new Asset.OfImage(hdr.width(), hdr.height()));
        }
        throw Refusal.invalid(
                file.length == 0
                        ? "The upload is empty. Send a file with curl --data-binary @file, or as one multipart file."
                        : "The upload is not a " + Models.FORMATS + " model, a zip of one, a " + Images.FORMATS
                                + " image or an .hdr file. (curl -d changes a file's bytes; use --data-binary @file.)");
    }

    @Override
    public Model model(String hash, Edition edition) {
        String name = edition == Edition.NEWEST ? hash : hash + " " + edition;
        return (Model) decode(hash, name, file -> Models.read(file, SideFiles.NONE, NO_LIMITS, edition));
    }

    @Override
    public Image image(String hash) {
        return (Image) decode(hash, hash, file -> Images.read(file, NO_LIMITS));
    }

    @Override
    public Environment environment(String hash) {
        return (Environment) decode(hash, hash, file -> new HdrFile(file).environment(NO_LIMITS));
    }

    /** Not under the cache's lock: a thread that waited there might hold the connection that this one needs. */
    private Object decode(String hash, String name, Function<byte[], Object> reader) {
        Object content = recent.get(name);
        content = content != null ? content : inUse.getIfPresent(name);
        return content != null ? content : read(name, 0, () -> reader.apply(store.file(hash)));
    }

    /** {@code heldBytes} is what the caller holds for it already. */
    private <T> T read(String hash, long heldBytes, Supplier<T> reader) {
        try (Reservation scratch = Memory.open()) {
            T content = reader.get();
            long bytes = RetainedSize.of(content);
            workingBytes.put(hash, Math.max(0, heldBytes + scratch.peak() - bytes));
            recent.put(hash, inUse.get(hash, first -> content), bytes);
            return content;
        }
    }

    /** For a file that has been replaced, or a camera's images would fill the cache. A scene that uses it still holds it. */
    void forget(String hash) {
        recent.remove(hash);
    }

    /** The most memory that reading any one of these files takes, beyond its result. */
    long workingBytes(Set<Components.Placement> assets) {
        return assets.stream()
                .map(asset -> workingBytes.getIfPresent(asset.hash()))
                .filter(Objects::nonNull)
                .mapToLong(Long::longValue)
                .max()
                .orElse(0);
    }
}
