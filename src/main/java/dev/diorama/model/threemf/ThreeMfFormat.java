package dev.diorama.model.threemf;

import dev.diorama.model.Loading;
import dev.diorama.model.Model;
import dev.diorama.model.ModelFormat;
import dev.diorama.model.ModelReader;
import dev.diorama.model.SideFiles;
import dev.diorama.model.Zip;
import org.jspecify.annotations.Nullable;

/** Registers 3MF files. */
final class ThreeMfFormat implements ModelReader {
    static final ModelFormat FORMAT = new ModelFormat("3mf", "3MF", 30);

    @Override
    public ModelFormat format() {
        return FORMAT;
    }

    @Override
    public @Nullable Claim claim(byte[] file, byte[] text) {
        return null;
    }

    @Override
    public Model read(byte[] file, SideFiles files, Loading loading) {
        throw new IllegalStateException("A 3MF is a zip");
    }

    @Override
    public @Nullable Model readZip(Zip zip, Loading loading) {
        return ThreeMfReader.recognises(zip) ? ThreeMfReader.read(zip, loading) : null;
    }
}
