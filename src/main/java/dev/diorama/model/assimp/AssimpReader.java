package dev.diorama.model.assimp;

import dev.diorama.geometry.math.UpAxis;
import dev.diorama.guard.isolation.Isolation;
import dev.diorama.model.Loading;
import dev.diorama.model.Model;
import dev.diorama.model.ModelFormat;
import dev.diorama.model.SideFiles;
import dev.diorama.model.Text;
import dev.diorama.model.gltf.GltfReader;
import java.nio.ByteBuffer;
import java.util.regex.Pattern;

/** Reads COLLADA and FBX. Lengths become metres; the axes stay the file's if it has Y or Z up, and else are turned to Y up. */
public final class AssimpReader {
    private static final int SEARCHED = 16 << 10;
    private static final Pattern COLLADA_ROOT = Pattern.compile("\\s*<(?s:.*)(?<=<)COLLADA[\\s>]");
    private static final Pattern COLLADA_Z_UP = Pattern.compile("<up_axis>\\s*Z_UP");
    private static final Pattern FBX_START =
            Pattern.compile("\\AKaydara FBX Binary|^\\s{0,80}FBXHeaderExtension:", Pattern.MULTILINE);

    private AssimpReader() {}

    public static boolean isCollada(byte[] text) {
        return COLLADA_ROOT.matcher(Text.start(text, SEARCHED)).lookingAt();
    }

    public static boolean isFbx(byte[] bytes) {
        return FBX_START.matcher(Text.start(bytes, SEARCHED)).find();
    }

    public static Model read(byte[] bytes, ModelFormat format, SideFiles files, Loading loading) {
        boolean fbx = format.equals(FbxFormat.FORMAT);
        boolean colladaZUp =
                !fbx && COLLADA_Z_UP.matcher(Text.start(bytes, SEARCHED)).find();
        byte[] output = Isolation.run(
                AssimpJob.class,
                fbx ? "The FBX" : "The COLLADA file",
                ByteBuffer.wrap(bytes),
                loading.limits(),
                fbx ? 1 : 0,
                colladaZUp ? 1 : 0);
        loading.count(output.length);
        return GltfReader.read(output, format, output[output.length - 1] == 'Z' ? UpAxis.Z : UpAxis.Y, files, loading);
    }
}
