package dev.diorama.service.asset;

import dev.diorama.edit.ModelLibrary;
import dev.diorama.guard.Ids;
import dev.diorama.guard.Refusal;
import dev.diorama.material.MaterialOverride.AssetImage;
import dev.diorama.model.Edition;
import dev.diorama.model.Model;
import dev.diorama.scene.component.Display.AssetEnvironment;
import dev.diorama.scene.tiles.Tileset;
import dev.diorama.service.access.AssetScope;
import dev.diorama.service.access.Permit;
import dev.diorama.store.AssetStore;
import dev.diorama.store.ContentStore;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds assets for one request. It asks the store once for each, however many nodes name it. */
public final class AssetLibrary implements ModelLibrary {
    private record Wanted(String id, @Nullable String hash) {}

    private final AssetStore store;
    private final ContentStore contents;
    private final AssetFiles files;
    private final AssetScope scope;
    private final Map<Wanted, Asset> found = new HashMap<>();
    private final Set<String> tiledHashes = new HashSet<>();

    AssetLibrary(AssetStore store, ContentStore contents, AssetFiles files, AssetScope scope) {
        this.contents = contents;
        this.store = store;
        this.files = files;
        this.scope = scope;
    }

    @Override
    public Model model(String hash, Edition edition) {
        return files.model(hash, edition);
    }

    @Override
    public @Nullable Tileset tileset(String hash) {
        return tiledHashes.contains(hash) ? files.tileset(hash) : null;
    }

    @Override
    public String hashOfModel(String id, @Nullable String hash) {
        Asset asset;
        try {
            asset = find(id, hash);
        } catch (Refusal refusal) {
            throw refusal.at(hash == null ? "/asset" : "/hash");
        }
        if (asset.facts().model() == null) {
            throw Refusal.invalid("Asset " + Refusal.quote(id) + " is not a model.")
                    .at("/asset");
        }
        if (asset.facts().tiled() != null) {
            tiledHashes.add(asset.hash());
        }
        return asset.hash();
    }

    /** The image with this hash, or else the asset's newest. */
    public AssetImage image(String id, @Nullable String hash) {
        Asset asset = find(id, hash);
        if (asset.facts().format().equals(Asset.Facts.HDR)) {
            throw Refusal.invalid(
                    "Asset " + Refusal.quote(id) + " is an .hdr file, which can only be a scene's environment.");
        }
        if (asset.facts().image() == null) {
            throw Refusal.invalid("Asset " + Refusal.quote(id) + " is not an image.");
        }
        return new AssetImage(id, asset.hash(), files.image(asset.hash()));
    }

    /** The environment with this hash, or else the asset's newest. */
    public AssetEnvironment environment(String id, @Nullable String hash) {
        Asset asset = find(id, hash);
        if (!asset.facts().format().equals(Asset.Facts.HDR)) {
            throw Refusal.invalid("Asset " + Refusal.quote(id) + " is not an .hdr file.");
        }
        return new AssetEnvironment(id, asset.hash(), files.environment(asset.hash()));
    }

    /** Lets an id stand for kept content before any asset has that id, as when a document brings its own. */
    public void supply(String id, String hash) {
        contents.withHash(hash).ifPresent(content -> found.put(new Wanted(id, hash), Asset.of(content)));
    }

    /**
     * Content that is named by its hash is found even if its asset has been replaced or deleted since. A hash that belongs
     * to another asset is left over from a read whose id was then changed, and is passed over.
     */
    private Asset find(String id, @Nullable String hash) {
        return found.computeIfAbsent(new Wanted(Ids.check(id), hash), wanted -> {
            if (Permit.current().isScoped()) {
                return Asset.of(scope.placed(id, hash));
            }
            Optional<ContentStore.Content> pinned = Optional.ofNullable(hash).flatMap(contents::withHash);
            Set<String> usedAs = pinned.map(store::idsUsedFor).orElse(Set.of());
            if (usedAs.contains(id)) {
                return Asset.of(pinned.orElseThrow());
            }
            ContentStore.Content newest = store.named(id)
                    .orElseThrow(() -> Refusal.invalid(
                            "There is no asset " + Refusal.quote(id) + "; upload it with PUT /api/v1/assets/{id}."));
            if (hash == null || !usedAs.isEmpty()) {
                return Asset.of(newest);
            }
            return Asset.of(pinned.orElseThrow(
                    () -> Refusal.invalid("Asset " + Refusal.quote(id) + " has no content with the hash "
                            + Refusal.quote(hash) + "; its newest is " + newest.hash() + ".")));
        });
    }
}
