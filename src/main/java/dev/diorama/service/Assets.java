package dev.diorama.service;

import dev.diorama.edit.ModelLibrary;
import dev.diorama.guard.Limits;
import dev.diorama.guard.Refusal;
import dev.diorama.material.MaterialOverride.AssetImage;
import java.util.Collections;
import java.util.NavigableMap;
import java.util.concurrent.ConcurrentNavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** The uploaded files, shared by all scenes. A node holds on to the content that it was given. */
@Service
public final class Assets implements ModelLibrary {
    private final ConcurrentNavigableMap<String, Asset> byId = new ConcurrentSkipListMap<>();
    private final Limits limits;

    Assets(Limits limits) {
        this.limits = limits;
    }

    /** An asset as stored, and whether its id is new. */
    public record Stored(Asset asset, boolean created) {}

    public Stored put(String id, byte[] file) {
        Asset asset = Asset.read(file, limits);
        return new Stored(asset, byId.put(id, asset) == null);
    }

    public Asset get(String id) {
        Asset asset = byId.get(id);
        if (asset == null) {
            throw Refusal.missing("There is no asset " + Refusal.quote(id) + ".");
        }
        return asset;
    }

    public NavigableMap<String, Asset> all() {
        return Collections.unmodifiableNavigableMap(byId);
    }

    public void delete(String id, Scenes scenes) {
        get(id);
        for (String scene : scenes.ids()) {
            scenes.readIfPresent(
                            Read.now(scene),
                            (graph, time) -> graph.assetUsers(id)
                                    .intStream()
                                    .mapToObj(graph::id)
                                    .findAny())
                    .flatMap(user -> user)
                    .ifPresent(user -> {
                        throw Refusal.conflict("Asset " + Refusal.quote(id) + " is used by node " + Refusal.quote(user)
                                + " in scene " + Refusal.quote(scene) + ".");
                    });
        }
        byId.remove(id);
    }

    @Override
    public Version model(String id, @Nullable String hash) {
        if (!(byId.get(id) instanceof Asset.OfModel asset)) {
            throw unusable(id, "a model").at("/asset");
        }
        if (hash != null && !hash.equals(asset.hash())) {
            throw Refusal.invalid("Asset " + Refusal.quote(id) + " has no content with the hash " + Refusal.quote(hash)
                            + "; its newest is " + asset.hash() + ".")
                    .at("/hash");
        }
        return new Version(asset.hash(), asset.model());
    }

    public AssetImage image(String id) {
        if (!(byId.get(id) instanceof Asset.OfImage asset)) {
            throw unusable(id, "an image");
        }
        return new AssetImage(id, asset.image());
    }

    private Refusal unusable(String id, String wanted) {
        return Refusal.invalid(
                byId.containsKey(id)
                        ? "Asset " + Refusal.quote(id) + " is not " + wanted + "."
                        : "There is no asset " + Refusal.quote(id) + "; upload it with PUT /api/v1/assets/{id}.");
    }
}
