package dev.diorama.model.fbx;

import dev.diorama.model.Edition;
import dev.diorama.model.Loading;
import dev.diorama.model.Model;
import dev.diorama.model.ModelFormat;
import dev.diorama.model.ModelReader;
import dev.diorama.model.SideFiles;
import dev.diorama.model.Text;
import dev.diorama.model.assimp.AssimpReader;
import dev.diorama.model.assimp.Dialect;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Registers FBX files. */
final class FbxFormat implements ModelReader {
    private static final ModelFormat FORMAT = new ModelFormat("fbx", "FBX", 60);
    private static final int SEARCHED = 16 << 10;
    private static final Pattern START =
            Pattern.compile("\\AKaydara FBX Binary|\\A; FBX \\d|^\\s{0,80}FBXHeaderExtension:", Pattern.MULTILINE);

    @Override
    public ModelFormat format() {
        return FORMAT;
    }

    @Override
    public @Nullable Claim claim(byte[] file, byte[] text) {
        return START.matcher(Text.start(text, SEARCHED)).find() ? Claim.MARKER : null;
    }

    @Override
    public Model read(byte[] file, SideFiles files, Loading loading) {
        byte[] bytes = Text.withoutMark(file);
        return loading.edition() == Edition.FIRST
                ? AssimpReader.read(bytes, Dialect.FBX, FORMAT, files, loading)
                : FbxReader.read(bytes, FORMAT, files, loading);
    }
}
