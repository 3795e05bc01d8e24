package dev.diorama.model.assimp;

import dev.diorama.model.Loading;
import dev.diorama.model.Model;
import dev.diorama.model.ModelFormat;
import dev.diorama.model.ModelReader;
import dev.diorama.model.SideFiles;
import dev.diorama.model.Text;
import org.jspecify.annotations.Nullable;

/** Registers COLLADA files. */
final class ColladaFormat implements ModelReader {
    static final ModelFormat FORMAT = new ModelFormat("dae", "COLLADA", 50);

    @Override
    public ModelFormat format() {
        return FORMAT;
    }

    @Override
    public @Nullable Claim claim(byte[] file, byte[] text) {
        return AssimpReader.isCollada(text) ? Claim.MARKER : null;
    }

    @Override
    public Model read(byte[] file, SideFiles files, Loading loading) {
        return AssimpReader.read(Text.withoutMark(file), FORMAT, files, loading);
    }
}
