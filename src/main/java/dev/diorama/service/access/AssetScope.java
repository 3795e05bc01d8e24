package dev.diorama.service.access;

import dev.diorama.guard.Refusal;
import dev.diorama.store.AssetStore;
import dev.diorama.store.ContentStore;
import dev.diorama.store.token.TokenAssets;
import java.util.List;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The assets as the current {@link Permit} has them. */
@Component
public final class AssetScope {
    private final TokenAssets known;
    private final AssetStore store;
    private final ContentStore contents;

    AssetScope(TokenAssets known, AssetStore store, ContentStore contents) {
        this.known = known;
        this.store = store;
        this.contents = contents;
    }

    public NavigableSet<String> ids() {
        String token = Permit.current().scopedToken();
        return token == null ? store.ids() : known.ids(token);
    }

    /** A token for chosen scenes gets the version that they use, since a newer one may be meant for others. */
    public Optional<ContentStore.Content> named(String id) {
        String token = Permit.current().scopedToken();
        return token == null
                ? store.named(id)
                : versions(token, id)
                        .filter(version -> !version.isPast())
                        .findFirst()
                        .flatMap(this::content);
    }

    /**
     * What a write means by an id and perhaps a hash, for a token for chosen scenes. What its scenes once used counts, so
     * that a deletion can be undone. A hash of another of its assets is left over from a read, and is passed over.
     */
    public ContentStore.Content placed(String id, @Nullable String hash) {
        String token = Objects.requireNonNull(Permit.current().scopedToken());
        List<TokenAssets.Version> versions = versions(token, id)
                .filter(version -> !version.isPast() || Permit.current().seesHistory())
                .toList();
        return versions.stream()
                .filter(version -> version.hash().equals(hash))
                .findFirst()
                .or(() -> versions.stream()
                        .findFirst()
                        .filter(unused -> hash == null || known.knows(token, storable(hash))))
                .flatMap(this::content)
                .orElseThrow(() -> Refusal.invalid("There is no asset " + Refusal.quote(id)
                        + (versions.isEmpty() ? "" : " with that hash")
                        + " for this token, which has those that its scenes use and those that it has uploaded."));
    }

    /** Refuses unless the id is free, or the asset the caller's to replace or delete. */
    public void requireChangeable(String id) {
        String token = Permit.current().scopedToken();
        if (token != null && store.named(storable(id)).isPresent() && !known.hasUploaded(token, id)) {
            throw new Refusal(
                    Refusal.Kind.FORBIDDEN,
                    "The id " + Refusal.quote(id)
                            + " is taken, and this token changes only the assets that it has uploaded. Upload under another id.");
        }
    }

    /** For the transaction that gives the asset this content. */
    public void noteUpload(String id, String hash) {
        String token = Permit.current().scopedToken();
        if (token != null) {
            known.noteUpload(token, id, hash);
        }
    }

    private Stream<TokenAssets.Version> versions(String token, String id) {
        return known.versions(token, storable(id)).stream();
    }

    private Optional<ContentStore.Content> content(TokenAssets.Version version) {
        return contents.withHash(version.hash());
    }

    /** PostgreSQL fails on a NUL. No id or hash holds a slash either. */
    private static String storable(String text) {
        return text.replace('\0', '/');
    }
}
