package dev.diorama.model.assimp;

import dev.diorama.model.Loading;
import dev.diorama.model.Model;
import dev.diorama.model.ModelFormat;
import dev.diorama.model.ModelReader;
import dev.diorama.model.SideFiles;
import dev.diorama.model.Text;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Registers DXF files in their text form. */
final class DxfFormat implements ModelReader {
    private static final ModelFormat FORMAT = new ModelFormat("dxf", "DXF", 2);
    private static final int SEARCHED = 16 << 10;
    private static final Pattern START = Pattern.compile("\\s*+(?:999\\h*+\\R.*+\\s++){0,50}0\\h*+\\R\\h*+SECTION\\s");

    @Override
    public ModelFormat format() {
        return FORMAT;
    }

    @Override
    public @Nullable Claim claim(byte[] file, byte[] text) {
        return START.matcher(Text.start(text, SEARCHED)).lookingAt() ? Claim.HEADER : null;
    }

    @Override
    public Model read(byte[] file, SideFiles files, Loading loading) {
        return AssimpReader.read(Text.withoutMark(file), Dialect.DXF, FORMAT, files, loading);
    }
}
