package dev.diorama.model.assimp;

import dev.diorama.model.Loading;
import dev.diorama.model.Model;
import dev.diorama.model.ModelFormat;
import dev.diorama.model.ModelReader;
import dev.diorama.model.SideFiles;
import dev.diorama.model.Text;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Registers 3DS files. */
final class ThreeDsFormat implements ModelReader {
    private static final ModelFormat FORMAT = new ModelFormat("3ds", "3DS", 5);

    private static final int SEARCHED = 12;

    /** The main chunk and its length, and then the chunk of the version, the editor or the keyframer. */
    private static final Pattern START = Pattern.compile("(?s)MM....(?:\\x02\\x00\\x0A\\x00\\x00\\x00|==|\\x00\\xB0)");

    @Override
    public ModelFormat format() {
        return FORMAT;
    }

    @Override
    public @Nullable Claim claim(byte[] file, byte[] text) {
        return START.matcher(Text.start(file, SEARCHED)).lookingAt() ? Claim.HEADER : null;
    }

    @Override
    public Model read(byte[] file, SideFiles files, Loading loading) {
        return AssimpReader.read(file, Dialect.THREE_DS, FORMAT, files, loading);
    }
}
