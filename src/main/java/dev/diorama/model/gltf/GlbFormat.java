package dev.diorama.model.gltf;

import dev.diorama.geometry.math.UpAxis;
import dev.diorama.model.Loading;
import dev.diorama.model.Model;
import dev.diorama.model.ModelFormat;
import dev.diorama.model.ModelReader;
import dev.diorama.model.SideFiles;
import org.jspecify.annotations.Nullable;

/** Registers GLB files. */
final class GlbFormat implements ModelReader {
    static final ModelFormat FORMAT = new ModelFormat("glb", "GLB", 80);

    @Override
    public ModelFormat format() {
        return FORMAT;
    }

    @Override
    public @Nullable Claim claim(byte[] file, byte[] text) {
        return GltfReader.isBinary(file) ? Claim.SIGNATURE : null;
    }

    @Override
    public Model read(byte[] file, SideFiles files, Loading loading) {
        return GltfReader.read(file, FORMAT, UpAxis.Y, files, loading);
    }
}
