package dev.diorama.model;

import dev.diorama.guard.Refusal;
import org.jspecify.annotations.Nullable;

/** Side files of which a missing image is replaced, with a warning: textures often get converted after the export. */
record StandIns(SideFiles files, Loading loading) implements SideFiles {
    @Override
    public byte @Nullable [] find(String reference) {
        return find(Name.of(reference));
    }

    @Override
    public byte @Nullable [] find(Name reference) {
        byte[] file = files.find(reference);
        Name other = file == null ? files.otherImage(reference) : null;
        if (other == null) {
            return file;
        }
        loading.warn("The image " + Refusal.quote(FileNames.tidy(reference.text())) + " is not part of the upload; "
                + Refusal.quote(FileNames.tidy(other.text())) + " is taken for it.");
        return files.find(other);
    }

    @Override
    public @Nullable Name onlyMtl() {
        return files.onlyMtl();
    }

    @Override
    public FileTree.@Nullable Place place() {
        return files.place();
    }
}
