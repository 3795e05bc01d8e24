package dev.diorama.service.asset;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.diorama.codec.Contents;
import dev.diorama.geometry.mesh.MeshSource;
import dev.diorama.guard.Budget;
import dev.diorama.guard.BudgetedCache;
import dev.diorama.guard.Limits;
import dev.diorama.guard.Memory;
import dev.diorama.guard.Refusal;
import dev.diorama.guard.Reservation;
import dev.diorama.guard.RetainedSize;
import dev.diorama.guard.paging.Page;
import dev.diorama.material.environment.Environment;
import dev.diorama.material.environment.HdrFile;
import dev.diorama.material.image.Image;
import dev.diorama.material.image.Images;
import dev.diorama.model.Edition;
import dev.diorama.model.Model;
import dev.diorama.model.Models;
import dev.diorama.model.SideFiles;
import dev.diorama.model.tiles.TiledModels;
import dev.diorama.scene.component.Components;
import dev.diorama.scene.tiles.Tileset;
import dev.diorama.store.ContentStore;
import dev.diorama.store.page.FilePages;
import dev.diorama.store.page.MeshPages;
import java.time.Duration;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Reads uploaded files, and keeps what was made of them for a while. */
@Component
final class AssetFiles implements Contents {
    private static final Logger LOG = LoggerFactory.getLogger(AssetFiles.class);

    private static final int MOST_MEASURED = 10_000;

    /** A file that has been proved, and what it was read as. */
    record Examined(Asset.Facts facts, Object content) {}

    /** What is read as the newest edition, or has none. */
    private static final String USUAL_READING = Edition.NEWEST.name();

    private final ContentStore store;
    private final FilePages pages;
    private final MeshPages meshes;
    /** Finds whatever a scene still uses, so that a file is in memory once however often it is placed. */
    private final Cache<String, Object> inUse =
            Caffeine.newBuilder().weakValues().build();

    private final BudgetedCache<String, Object> recent = new BudgetedCache<>(
            Caffeine.newBuilder().expireAfterAccess(Duration.ofMinutes(2)), Budget.HEAP.limit() / 4);

    /** By hash: what reading a file takes beyond its result. */
    private final Cache<String, Long> workingBytes =
            Caffeine.newBuilder().maximumSize(MOST_MEASURED).build();

    final TiledFiles tiled;

    AssetFiles(ContentStore store, FilePages pages, MeshPages meshes, TiledFiles tiled) {
        this.tiled = tiled;
        this.store = store;
        this.pages = pages;
        this.meshes = meshes;
    }

    /** Tells the format from the bytes, and proves that the file can be read. */
    Examined examine(String hash, byte[] file, Limits limits) {
        if (Models.recognises(file)) {
            Model model = read(hash, file.length, () -> Models.read(file, limits));
            return new Examined(Asset.Facts.of(model), model);
        }
        if (Images.recognises(file)) {
            Image image = read(hash, file.length, () -> Images.read(file, limits));
            return new Examined(Asset.Facts.of(image, image.format()), image);
        }
        if (HdrFile.recognises(file)) {
            HdrFile hdr = new HdrFile(file);
            Environment environment = read(hash, file.length, () -> hdr.environment(limits));
            return new Examined(
                    new Asset.Facts(Asset.Facts.HDR, null, new Asset.OfImage(hdr.width(), hdr.height()), null),
                    environment);
        }
        throw Refusal.garbled(
                file.length == 0
                        ? "The upload is empty."
                        : "The upload is not a " + Models.FORMATS + " model, a zip of one, a " + Images.FORMATS
                                + " image or an .hdr file.");
    }

    /** For a file that is kept now: stores its pages, so that nothing need read it again. */
    void keep(String hash, Examined file) {
        if (!(file.content() instanceof Environment)) {
            pages.store(hash, USUAL_READING, file.content(), this::imageFile);
        }
        remember(hash, file.content());
    }

    @Override
    public MeshSource mesh(MeshSource.Outline outline) {
        return meshes.source(outline);
    }

    @Override
    public Model model(String hash, Edition edition) {
        String name = edition == Edition.NEWEST ? hash : hash + " " + edition;
        TiledFiles.Facts facts = inUse.getIfPresent(name) != null ? null : tiled.factsOf(hash);
        return facts != null
                ? TiledModels.withoutNodes(facts.imported())
                : (Model) decode(
                        hash,
                        name,
                        edition.name(),
                        file -> Models.read(file, SideFiles.NONE, Limits.FOR_STORED, edition));
    }

    @Override
    public @Nullable Tileset tileset(String hash) {
        return tiled.tileset(hash);
    }

    @Override
    public Image image(String hash) {
        return (Image) decode(hash, hash, USUAL_READING, file -> Images.read(file, Limits.FOR_STORED));
    }

    @Override
    public Environment environment(String hash) {
        return (Environment)
                decode(hash, hash, USUAL_READING, file -> new HdrFile(file).environment(Limits.FOR_STORED));
    }

    /** Not under the cache's lock: a thread that waited there might hold the connection that this one needs. */
    private Object decode(String hash, String name, String reading, Function<byte[], Object> reader) {
        Object known = recent.get(name);
        known = known != null ? known : inUse.getIfPresent(name);
        return known != null
                ? known
                : Memory.scratch(() -> remember(
                        name, pages.read(hash, reading, this::imageFile).orElseGet(() -> {
                            Object content = read(hash, 0, () -> reader.apply(store.file(hash)));
                            pageOutLate(hash, reading, content);
                            return content;
                        })));
    }

    /**
     * For a file that another build took in. The caller may be in a transaction that only reads, so another thread stores
     * the pages. If the store takes no writes, the content is served from memory.
     */
    private void pageOutLate(String hash, String reading, Object content) {
        if (content instanceof Environment || RetainedSize.of(content) < Page.SMALLEST) {
            return;
        }
        Runnable storing = () -> {
            try {
                Memory.inScratch(() -> pages.store(hash, reading, content, this::imageFile));
                pages.flush();
            } catch (Refusal refusal) {
                LOG.warn("The file with the hash {} stays in memory while it is used: {}", hash, refusal.detail());
            }
        };
        CompletableFuture.runAsync(storing, work -> new Thread(work, "asset-paging").start())
                .join();
    }

    private byte[] imageFile(String hash) {
        return Images.stripped(store.file(hash), Limits.FOR_STORED);
    }

    /** {@code heldBytes} is what the caller holds for it already. The result is charged to the thread's reservation. */
    private <T> T read(String hash, long heldBytes, Supplier<T> reader) {
        T content;
        long bytes;
        try (Reservation scratch = Memory.open()) {
            content = reader.get();
            bytes = RetainedSize.of(content);
            workingBytes.put(hash, Math.max(0, heldBytes + scratch.peak() - bytes));
        }
        Memory.reserve(bytes, "Reading an asset");
        return content;
    }

    private Object remember(String name, Object content) {
        Object shared = inUse.get(name, first -> content);
        return recent.put(name, shared, RetainedSize.of(shared));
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
