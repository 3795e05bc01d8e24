package dev.diorama.model.urdf;

import dev.diorama.guard.Refusal;
import dev.diorama.model.Loading;
import dev.diorama.model.Model;
import dev.diorama.model.ModelFormat;
import dev.diorama.model.ModelReader;
import dev.diorama.model.Models;
import dev.diorama.model.SideFiles;
import dev.diorama.model.Zip;
import org.jspecify.annotations.Nullable;

/** Registers URDF files. */
final class UrdfFormat implements ModelReader {
    static final ModelFormat FORMAT = new ModelFormat("urdf", "URDF", 90);

    @Override
    public ModelFormat format() {
        return FORMAT;
    }

    @Override
    public @Nullable Claim claim(byte[] file, byte[] text) {
        return XmlText.hasRoot(text, Robot.ROOT) ? Claim.HEADER : null;
    }

    @Override
    public Model read(byte[] file, SideFiles files, Loading loading) {
        if (loading.isInPart()) {
            throw Refusal.invalid("The file is a URDF, and so cannot be the mesh of one.");
        }
        return UrdfReader.read(Robot.parse(file, loading), new PackageFiles(files.place(), loading), loading);
    }

    @Override
    public @Nullable Model readZip(Zip zip, Loading loading) {
        String path = loading.isInPart() ? null : ZippedRobots.choose(zip, loading);
        return path == null ? null : Models.readEntry(zip, path, loading);
    }
}
