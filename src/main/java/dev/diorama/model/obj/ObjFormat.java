package dev.diorama.model.obj;

import dev.diorama.model.Loading;
import dev.diorama.model.Model;
import dev.diorama.model.ModelFormat;
import dev.diorama.model.ModelReader;
import dev.diorama.model.SideFiles;
import dev.diorama.model.Text;
import org.jspecify.annotations.Nullable;

/** Registers OBJ files. */
final class ObjFormat implements ModelReader {
    static final ModelFormat FORMAT = new ModelFormat("obj", "OBJ", 40);

    @Override
    public ModelFormat format() {
        return FORMAT;
    }

    @Override
    public @Nullable Claim claim(byte[] file, byte[] text) {
        return ObjReader.recognises(text) ? Claim.KEYWORDS : null;
    }

    @Override
    public Model read(byte[] file, SideFiles files, Loading loading) {
        return ObjReader.read(Text.withoutMark(file), files, loading);
    }
}
