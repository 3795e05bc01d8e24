package dev.diorama.service.asset;

import dev.diorama.geometry.array.ContentHash;
import dev.diorama.guard.Limits;
import dev.diorama.guard.Memory;
import dev.diorama.guard.Refusal;
import dev.diorama.model.Edition;
import dev.diorama.model.Model;
import dev.diorama.scene.component.Components;
import dev.diorama.service.access.AssetScope;
import dev.diorama.service.request.Precondition;
import dev.diorama.store.Answers;
import dev.diorama.store.AssetStore;
import dev.diorama.store.ContentStore;
import dev.diorama.store.page.MeshPages;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** The uploaded files, shared by all scenes. A node is pinned to the content that it was given. */
@Service
public final class Assets {
    /** An asset as stored, and whether its id was new. */
    public record Stored(Asset asset, boolean created) {}

    private final AssetStore store;
    private final ContentStore contents;
    private final AssetFiles files;
    private final MeshPages meshPages;
    private final Limits limits;
    private final AssetScope scope;

    Assets(
            AssetStore store,
            ContentStore contents,
            AssetFiles files,
            MeshPages meshPages,
            Limits limits,
            AssetScope scope) {
        this.meshPages = meshPages;
        this.contents = contents;
        this.store = store;
        this.files = files;
        this.limits = limits;
        this.scope = scope;
    }

    /** For the look-ups of one request. */
    public AssetLibrary library() {
        return new AssetLibrary(store, contents, files, scope);
    }

    public MeshPages meshPages() {
        return meshPages;
    }

    public NavigableSet<String> ids() {
        return scope.ids();
    }

    public Optional<Asset> find(String id) {
        return scope.named(id).map(Asset::of);
    }

    public Asset get(String id) {
        return find(id).orElseThrow(() -> missing(id));
    }

    public long workingBytes(Set<Components.Placement> assets) {
        return files.workingBytes(assets);
    }

    public Model model(String hash, Edition edition) {
        return files.model(hash, edition);
    }

    public byte[] file(String hash) {
        TiledFiles.Facts tiled = files.tiled.factsOf(hash);
        return tiled == null ? contents.file(hash) : files.tiled.file(hash, tiled);
    }

    /** The request's fingerprint need not cover the file: a multipart body differs each time, so it is added here. */
    public Stored put(
            String id, byte[] file, Precondition precondition, Answers.@Nullable Request once, boolean durable) {
        return put(id, takeIn(file), precondition, once, durable);
    }

    /** For content that has just been kept. */
    public Stored put(
            String id, Asset asset, Precondition precondition, Answers.@Nullable Request once, boolean durable) {
        Answers.Request request =
                once == null ? null : new Answers.Request(once.key(), once.fingerprint() + asset.hash());
        try {
            return name(id, asset, precondition, request, durable);
        } catch (Refusal refusal) {
            contents.reviewSoon(asset.hash());
            throw refusal;
        }
    }

    private Stored name(
            String id, Asset asset, Precondition precondition, Answers.@Nullable Request request, boolean durable) {
        String created = store.once(durable, request, earlier -> {
            // As a scene's keys go with the scene, the key of an asset that has been deleted counts as unused.
            Optional<String> now = earlier == null ? Optional.empty() : store.hold(id);
            if (request != null && earlier != null && now.isPresent()) {
                if (!now.get().equals(asset.hash())) {
                    throw request.outdated("the asset has been replaced since");
                }
                return earlier;
            }
            boolean isNew = store.name(id, asset.hash(), hash -> {
                scope.requireChangeable(id);
                precondition.checkTag(subject(id), hash);
                if (hash != null && !hash.equals(asset.hash())) {
                    files.forget(hash);
                }
            });
            scope.noteUpload(id, asset.hash());
            return Boolean.toString(isNew);
        });
        return new Stored(asset, Boolean.parseBoolean(created));
    }

    /** Keeps a file that no asset names yet, and returns its hash. It goes again if nothing comes to use it. */
    public String keep(byte[] file) {
        return takeIn(file).hash();
    }

    public TiledFiles tiled() {
        return files.tiled;
    }

    /** Whether an asset names this content now. */
    public boolean isNewest(String id, String hash) {
        return store.named(id).filter(content -> content.hash().equals(hash)).isPresent();
    }

    /** Returns a scene whose newest revision uses the asset, which then stays. */
    public Optional<String> deleteUnlessUsed(String id, Precondition precondition, Answers.@Nullable Request once) {
        return store.delete(id, once, (hash, isRepeated) -> {
            if (once != null && isRepeated) {
                if (hash != null) {
                    throw once.outdated("there is an asset of that id again");
                }
            } else if (hash == null || scope.named(id).isEmpty()) {
                throw missing(id);
            } else {
                scope.requireChangeable(id);
                precondition.checkTag(subject(id), hash);
            }
        });
    }

    /** A file that is kept as tiles stays so, even if it comes again in a way that would not tile it. */
    private Asset takeIn(byte[] file) {
        String hash = ContentHash.of(file);
        if (files.tiled.factsOf(hash) != null) {
            return files.tiled
                    .keepAgain(hash)
                    .orElseThrow(() ->
                            Refusal.conflict("The same file was being erased as it was uploaded. Send it again."));
        }
        return Memory.scratch(() -> {
            AssetFiles.Examined examined = files.examine(hash, file, limits);
            contents.keep(hash, file, examined.facts().toStored());
            try {
                files.keep(hash, examined);
            } catch (Refusal refusal) {
                contents.reviewSoon(hash);
                throw refusal;
            }
            return new Asset(hash, file.length, examined.facts());
        });
    }

    private static String subject(String id) {
        return "Asset " + Refusal.quote(id);
    }

    private static Refusal missing(String id) {
        return Refusal.missing("There is no asset " + Refusal.quote(id) + ".");
    }
}
