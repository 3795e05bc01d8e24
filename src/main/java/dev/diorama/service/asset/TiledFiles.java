package dev.diorama.service.asset;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.diorama.geometry.array.ContentHash;
import dev.diorama.guard.Budget;
import dev.diorama.guard.Memory;
import dev.diorama.guard.Refusal;
import dev.diorama.model.Model;
import dev.diorama.model.tiles.Previews;
import dev.diorama.model.tiles.TiledModels;
import dev.diorama.model.tiles.pack.ImportLimits;
import dev.diorama.model.tiles.pack.ImportProgress;
import dev.diorama.model.tiles.pack.Imported;
import dev.diorama.model.tiles.pack.ScratchFile;
import dev.diorama.scene.component.Components;
import dev.diorama.scene.tiles.Tileset;
import dev.diorama.store.ContentStore;
import dev.diorama.store.tiles.PackStore;
import java.nio.ByteBuffer;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Imports the uploads that are tiled, and opens their tiles again. */
@Component
public final class TiledFiles {
    /**
     * The part of an asset's facts that only a tiled model has.
     *
     * @param keepsFile whether the pack starts with the file as it came, which a scene's document can then embed
     */
    public record Facts(long fileBytes, boolean keepsFile, Imported imported) {}

    private final PackStore packs;
    private final ContentStore contents;
    private final ImportLimits limits;

    /** Finds whatever a scene still uses, so that all placements of a model share its pages. */
    private final Cache<String, Tileset> inUse =
            Caffeine.newBuilder().weakValues().build();

    TiledFiles(PackStore packs, ContentStore contents, ImportLimits limits) {
        this.packs = packs;
        this.contents = contents;
        this.limits = limits;
    }

    /** Keeps a file that {@link TiledModels#recognises}. It goes again if nothing comes to use it. */
    public Asset keep(ScratchFile file, String hash, ImportProgress progress) {
        return keepAgain(hash).orElseGet(() -> {
            long fileBytes = file.size();
            boolean keepsFile = fileBytes <= limits.ofFiles().uploadBytes();
            try (ScratchFile pack = keepsFile ? file : ScratchFile.create()) {
                Facts tiled = new Facts(fileBytes, keepsFile, TiledModels.cut(file, pack, limits, progress));
                Asset.Facts ofModel = Asset.Facts.of(TiledModels.withoutNodes(tiled.imported()));
                packs.keep(
                        hash,
                        pack,
                        new Asset.Facts(ofModel.format(), ofModel.model(), null, tiled).toStored(),
                        progress);
            }
            return Asset.of(contents.withHash(hash).orElseThrow());
        });
    }

    /** Empty if the content is not there. */
    Optional<Asset> keepAgain(String hash) {
        return packs.spare(hash).map(Asset::of);
    }

    /** As {@link #keep}, for a file that a document embeds. Returns its hash. */
    public String keepEmbedded(byte[] bytes) {
        try (ScratchFile file = ScratchFile.create()) {
            file.append(ByteBuffer.wrap(bytes));
            if (!TiledModels.recognises(file)) {
                throw Refusal.invalid("The asset is marked as tiled, and its data is not a tiled model.");
            }
            return keep(file, ContentHash.of(bytes), ImportProgress.IGNORED).hash();
        }
    }

    /** Null unless the content is a tiled model. */
    public @Nullable Facts factsOf(String hash) {
        return contents.withHash(hash)
                .map(content -> Asset.of(content).facts().tiled())
                .orElse(null);
    }

    /** Null unless the content is a tiled model. */
    @Nullable
    Tileset tileset(String hash) {
        Tileset known = inUse.getIfPresent(hash);
        Facts facts = known != null ? null : factsOf(hash);
        if (facts == null) {
            return known;
        }
        // Not under the cache's lock: a thread that waited there might hold the connection that this one needs.
        Tileset opened = Memory.scratch(() -> TiledModels.open(hash, facts.imported(), packs.pack(hash)));
        return inUse.get(hash, first -> opened);
    }

    Model preview(String hash, Facts facts) {
        return Previews.of(requireNonNull(tileset(hash)), facts.imported());
    }

    /** Refuses if a document cannot embed this asset's file. */
    public void requireEmbeddable(Components.Placement pin) {
        Facts facts = pin.isTiled() ? factsOf(pin.hash()) : null;
        if (facts != null && (!facts.keepsFile() || facts.fileBytes() > Budget.HEAP.largeLimit() / 2)) {
            throw Refusal.tooLarge(String.format(
                    Locale.ROOT,
                    "Asset %s is a tiled model of %,d bytes, too large to go into a document. Ask with assets=false and"
                            + " upload the file again before you restore, or back up the whole store.",
                    Refusal.quote(pin.asset()),
                    facts.fileBytes()));
        }
    }

    /** The file as it came, which must have been kept. */
    byte[] file(String hash, Facts facts) {
        Memory.reserve(facts.fileBytes(), "Loading an asset");
        byte[] file = new byte[Math.toIntExact(facts.fileBytes())];
        packs.pack(hash).read(0, ByteBuffer.wrap(file));
        if (!ContentHash.of(file).equals(hash)) {
            throw Refusal.unavailable("The stored file with the hash " + hash + " is damaged.");
        }
        return file;
    }
}
