package dev.diorama.model.gltf;

import dev.diorama.geometry.math.UpAxis;
import dev.diorama.model.Loading;
import dev.diorama.model.Model;
import dev.diorama.model.ModelFormat;
import dev.diorama.model.ModelReader;
import dev.diorama.model.SideFiles;
import dev.diorama.model.Text;
import org.jspecify.annotations.Nullable;

/** Registers glTF files. */
final class GltfFormat implements ModelReader {
    static final ModelFormat FORMAT = new ModelFormat("gltf", "glTF", 70);

    @Override
    public ModelFormat format() {
        return FORMAT;
    }

    @Override
    public @Nullable Claim claim(byte[] file, byte[] text) {
        return GltfReader.isJson(text) ? Claim.HEADER : null;
    }

    @Override
    public Model read(byte[] file, SideFiles files, Loading loading) {
        return GltfReader.read(Text.withoutMark(file), FORMAT, UpAxis.Y, files, loading);
    }
}
