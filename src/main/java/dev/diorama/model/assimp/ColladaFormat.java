package dev.diorama.model.assimp;

import dev.diorama.model.Loading;
import dev.diorama.model.Model;
import dev.diorama.model.ModelFormat;
import dev.diorama.model.ModelReader;
import dev.diorama.model.SideFiles;
import dev.diorama.model.Text;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Registers COLLADA files. */
final class ColladaFormat implements ModelReader {
    private static final ModelFormat FORMAT = new ModelFormat("dae", "COLLADA", 50);
    private static final int SEARCHED = 16 << 10;
    private static final Pattern ROOT = Pattern.compile("\\s*<(?s:.*)(?<=<)COLLADA[\\s>]");

    @Override
    public ModelFormat format() {
        return FORMAT;
    }

    @Override
    public @Nullable Claim claim(byte[] file, byte[] text) {
        return ROOT.matcher(Text.start(text, SEARCHED)).lookingAt() ? Claim.MARKER : null;
    }

    @Override
    public Model read(byte[] file, SideFiles files, Loading loading) {
        return AssimpReader.read(Text.withoutMark(file), Dialect.COLLADA, FORMAT, files, loading);
    }
}
