package dev.diorama.model;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A zip's files as seen from the one at {@code origin}. */
record ZipFolder(Zip zip, Name origin) implements SideFiles {
    @Override
    public byte @Nullable [] find(String reference) {
        return find(Name.of(reference));
    }

    @Override
    public byte @Nullable [] find(Name reference) {
        return zip.find(origin.sibling(reference));
    }

    @Override
    public @Nullable Name otherImage(Name reference) {
        Name other = zip.names().otherImage(origin.sibling(reference));
        return other == null ? null : fromTop(other);
    }

    @Override
    public @Nullable Name onlyMtl() {
        List<Name> all = zip.files().stream()
                .filter(path -> path.text().toLowerCase(Locale.ROOT).endsWith(".mtl"))
                .toList();
        return all.size() == 1 ? fromTop(all.get(0)) : null;
    }

    @Override
    public FileTree.Place place() {
        return new FileTree.Place(zip, origin.text());
    }

    private static Name fromTop(Name path) {
        return new Name("/" + path.bytes(), "/" + path.text());
    }
}
