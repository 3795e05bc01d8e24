package dev.diorama.service.asset;

import com.github.benmanes.caffeine.cache.Caffeine;
import dev.diorama.guard.BudgetedCache;
import dev.diorama.guard.HeapSizes;
import dev.diorama.guard.Limits;
import dev.diorama.guard.Refusal;
import dev.diorama.guard.Waits;
import dev.diorama.model.Edition;
import dev.diorama.model.Model;
import dev.diorama.model.Models;
import dev.diorama.render.Renderer;
import dev.diorama.service.runtime.Meters;
import dev.diorama.service.runtime.Settings;
import dev.diorama.thumbnail.Thumbnail;
import dev.diorama.thumbnail.ThumbnailOptions;
import dev.diorama.thumbnail.Thumbnailer;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.springframework.stereotype.Service;

/**
 * Makes thumbnails a few at a time, so that a batch of them leaves memory, cores and the render queue to the scenes.
 */
@Service
public final class Thumbnails {
    /** Beyond this many waiting, the server's threads are better left to other requests. */
    private static final int MOST_WAITING = 64;

    private static final int BYTES_PER_ENTRY = 1024;

    /** The options are text, which holds no environment in memory. */
    private record Key(String hash, String options) {}

    private final Thumbnailer thumbnailer;
    private final AssetFiles files;
    private final Limits limits;
    private final Meters meters;
    private final Semaphore admitted;
    private final Semaphore turns;
    private final Duration longestWait;
    private final BudgetedCache<Key, Thumbnail> cache;

    Thumbnails(Renderer renderer, AssetFiles files, Limits limits, Meters meters, Settings settings) {
        this.thumbnailer = new Thumbnailer(renderer, limits);
        this.files = files;
        this.limits = limits;
        this.meters = meters;
        this.longestWait = settings.render().timeLimit();
        int atOnce = Math.max(
                1,
                Math.min(
                        Runtime.getRuntime().availableProcessors(),
                        settings.render().queue() / 4));
        this.turns = new Semaphore(atOnce, true);
        this.admitted = new Semaphore(atOnce + MOST_WAITING);
        this.cache = new BudgetedCache<>(
                Caffeine.newBuilder(), settings.render().thumbnailCacheSize().toBytes());
    }

    /** The thumbnail of a stored model, by the hash of its file. */
    public Thumbnail ofStored(String hash, ThumbnailOptions options) {
        Key key = new Key(hash, options.toString());
        Thumbnail thumbnail = cache.get(key);
        if (thumbnail == null) {
            TiledFiles.Facts tiled = files.tiled.factsOf(hash);
            thumbnail = inTurn(
                    () -> tiled == null ? files.model(hash, Edition.NEWEST) : files.tiled.preview(hash, tiled),
                    options);
            cache.put(key, thumbnail, BYTES_PER_ENTRY + HeapSizes.of(thumbnail.file()));
        }
        return thumbnail;
    }

    /** Keeps nothing, of the file or of its picture. */
    public Thumbnail ofFile(byte[] file, ThumbnailOptions options) {
        if (file.length == 0) {
            throw Refusal.garbled("The upload is empty.");
        }
        return inTurn(() -> Models.read(file, limits), options);
    }

    /** As {@link #ofFile}, for a tiled model. Its import takes no turn from other thumbnails. */
    public Thumbnail ofPreview(Model preview, ThumbnailOptions options) {
        return inTurn(() -> preview, options);
    }

    private Thumbnail inTurn(Supplier<Model> model, ThumbnailOptions options) {
        return meters.render(() -> {
            if (!admitted.tryAcquire()) {
                throw new Refusal(
                        Refusal.Kind.BUSY, MOST_WAITING + " thumbnails are waiting already. Try again in a moment.");
            }
            try {
                return whenFree(() -> thumbnailer.draw(model.get(), options));
            } finally {
                admitted.release();
            }
        });
    }

    private Thumbnail whenFree(Supplier<Thumbnail> work) {
        if (!Waits.atMost(longestWait, turns::tryAcquire)) {
            throw Refusal.busy("Other thumbnails were being made for as long as one may wait. Try again in a moment.");
        }
        try {
            return work.get();
        } finally {
            turns.release();
        }
    }
}
