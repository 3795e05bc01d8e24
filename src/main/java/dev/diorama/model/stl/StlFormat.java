package dev.diorama.model.stl;

import dev.diorama.model.Loading;
import dev.diorama.model.Model;
import dev.diorama.model.ModelFormat;
import dev.diorama.model.ModelReader;
import dev.diorama.model.SideFiles;
import org.jspecify.annotations.Nullable;

/** Registers STL files. */
final class StlFormat implements ModelReader {
    static final ModelFormat FORMAT = new ModelFormat("stl", "STL", 10);

    @Override
    public ModelFormat format() {
        return FORMAT;
    }

    @Override
    public @Nullable Claim claim(byte[] file, byte[] text) {
        return StlReader.hasBinaryLength(file)
                ? Claim.EXACT_LENGTH
                : StlReader.isText(text) ? Claim.FIRST_WORD : StlReader.seemsBinary(file) ? Claim.GUESS : null;
    }

    @Override
    public Model read(byte[] file, SideFiles files, Loading loading) {
        // A binary STL's header may start with anything, also with what looks like a byte order mark.
        return StlReader.read(file, loading);
    }
}
