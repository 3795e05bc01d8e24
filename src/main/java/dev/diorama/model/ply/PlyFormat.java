package dev.diorama.model.ply;

import dev.diorama.model.Loading;
import dev.diorama.model.Model;
import dev.diorama.model.ModelFormat;
import dev.diorama.model.ModelReader;
import dev.diorama.model.SideFiles;
import dev.diorama.model.Text;
import org.jspecify.annotations.Nullable;

/** Registers PLY files. */
final class PlyFormat implements ModelReader {
    static final ModelFormat FORMAT = new ModelFormat("ply", "PLY", 20);

    @Override
    public ModelFormat format() {
        return FORMAT;
    }

    @Override
    public @Nullable Claim claim(byte[] file, byte[] text) {
        return PlyReader.recognises(text) ? Claim.HEADER : null;
    }

    @Override
    public Model read(byte[] file, SideFiles files, Loading loading) {
        return PlyReader.read(Text.withoutMark(file), files, loading);
    }
}
