package dev.diorama.service;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Scheduler;
import dev.diorama.guard.Limits;
import dev.diorama.guard.Refusal;
import dev.diorama.material.Environment;
import dev.diorama.material.HdrFile;
import dev.diorama.material.Image;
import dev.diorama.material.Images;
import dev.diorama.model.Model;
import dev.diorama.model.Models;
import dev.diorama.store.ContentStore;
import dev.diorama.store.format.Contents;
import java.time.Duration;
import java.util.function.Function;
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

    private final ContentStore store;
    /** Soft, since what a file decodes to has little to do with its size, and the collector knows best. */
    private final Cache<String, Object> decoded = Caffeine.newBuilder()
            .softValues()
            .maximumSize(64)
            .expireAfterAccess(Duration.ofMinutes(2))
            .scheduler(Scheduler.systemScheduler())
            .build();

    AssetFiles(ContentStore store) {
        this.store = store;
    }

    /** Tells the format from the bytes, and proves that the file can be read. */
    Asset.Facts examine(String hash, byte[] file, Limits limits) {
        if (Models.recognises(file)) {
            Model model = Models.read(file, limits);
            decoded.put(hash, model);
            return Asset.Facts.of(model);
        }
        if (Images.recognises(file)) {
            Image image = Images.read(file, limits);
            decoded.put(hash, image);
            return Asset.Facts.of(image, image.format());
        }
        if (HdrFile.recognises(file)) {
            HdrFile hdr = new HdrFile(file);
            decoded.put(hash, hdr.environment(limits));
            return new Asset.Facts(Asset.Facts.HDR, null, new Asset.OfImage(hdr.width(), hdr.height()));
        }
        throw Refusal.invalid(
                file.length == 0
                        ? "The upload is empty. Send a file with curl --data-binary @file, or as one multipart file."
                        : "The upload is not a " + Models.FORMATS + " model, a zip of one, a " + Images.FORMATS
                                + " image or an .hdr file. (curl -d changes a file's bytes; use --data-binary @file.)");
    }

    @Override
    public Model model(String hash) {
        return (Model) decode(hash, file -> Models.read(file, NO_LIMITS));
    }

    @Override
    public Image image(String hash) {
        return (Image) decode(hash, file -> Images.read(file, NO_LIMITS));
    }

    @Override
    public Environment environment(String hash) {
        return (Environment) decode(hash, file -> new HdrFile(file).environment(NO_LIMITS));
    }

    /** Not under the cache's lock: a thread that waited there might hold the connection that this one needs. */
    private Object decode(String hash, Function<byte[], Object> reader) {
        Object content = decoded.getIfPresent(hash);
        if (content == null) {
            content = reader.apply(store.file(hash));
            decoded.put(hash, content);
        }
        return content;
    }
}
