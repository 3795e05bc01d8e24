package dev.diorama.model.gltf;

import dev.diorama.geometry.math.UpAxis;
import dev.diorama.guard.Refusal;
import dev.diorama.model.Loading;
import dev.diorama.model.Model;
import dev.diorama.model.ModelFormat;
import dev.diorama.model.ModelTally;
import dev.diorama.model.SideFiles;
import dev.diorama.model.Text;
import dev.diorama.model.gltf.data.GlbChunks;
import dev.diorama.model.gltf.data.GltfAccessors;
import dev.diorama.model.gltf.data.GltfBuffers;
import dev.diorama.model.gltf.data.GltfDraco;
import dev.diorama.model.gltf.data.GltfJson;
import dev.diorama.model.gltf.data.GltfMeshopt;
import dev.diorama.model.gltf.data.GltfValue;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns a glTF document into a model, whatever container it came in. */
public final class GltfReader {
    private static final Set<String> SUPPORTED_EXTENSIONS = Stream.concat(
                    Stream.of(
                            "KHR_mesh_quantization",
                            GltfExtras.VISIBILITY,
                            GltfVariants.EXTENSION,
                            GltfLights.EXTENSION,
                            GltfInstances.EXTENSION,
                            GltfDraco.EXTENSION,
                            GltfMeshopt.EXTENSION,
                            GltfMeshopt.RATIFIED_EXTENSION,
                            GltfImages.WEBP,
                            GltfImages.KTX2),
                    GltfMaterialFields.EXTENSIONS.stream())
            .collect(Collectors.toUnmodifiableSet());
    private static final int MOST_NAMED_EXTENSIONS = 30;

    private static final Pattern JSON_START = Pattern.compile("\\s*\\{");

    private GltfReader() {}

    public static boolean isBinary(byte[] bytes) {
        return GlbChunks.recognises(bytes);
    }

    public static boolean isJson(byte[] text) {
        return JSON_START.matcher(Text.start(text, 1024)).lookingAt();
    }

    /** Reads a GLB or JSON, as a model that came in {@code format} with the axis {@code up}. */
    public static Model read(byte[] bytes, ModelFormat format, UpAxis up, SideFiles files, Loading loading) {
        GlbChunks chunks = isBinary(bytes) ? GlbChunks.of(bytes) : new GlbChunks(ByteBuffer.wrap(bytes), null);
        GltfValue gltf = GltfJson.parse(chunks.json(), loading.limits());
        checkVersion(gltf);
        checkExtensions(gltf, loading);
        GltfBuffers buffers = new GltfBuffers(chunks.binary(), files, loading);
        GltfAccessors accessors = new GltfAccessors(buffers, loading);
        GltfMaterials materials = new GltfMaterials(new GltfTextures(new GltfImages(buffers, loading)), loading);
        GltfVariants variants = new GltfVariants(gltf, loading);
        List<Model.Node> nodes = GltfNodes.read(
                gltf,
                accessors,
                new GltfMeshes(accessors, new GltfDraco(buffers, loading), materials, variants, loading),
                new GltfExtras(gltf, chunks.json(), loading),
                loading);
        return ModelTally.model(
                format,
                up,
                nodes,
                GltfAnimations.read(gltf, nodes, accessors, loading),
                List.copyOf(variants.names),
                loading);
    }

    private static void checkVersion(GltfValue gltf) {
        GltfValue version = gltf.get("asset").get("version");
        // Early writers of glTF 1 gave the version as a number, or left it out.
        if (version.isText()
                ? version.text().matches("1(\\..*)?")
                : gltf.get("techniques").isPresent()) {
            throw Refusal.invalid("The file is glTF 1; only glTF 2 can be read. " + GlbChunks.conversion("model.gltf"));
        }
        if (!version.text().equals("2") && !version.text().startsWith("2.")) {
            throw version.invalid("is " + Refusal.quote(version.text()) + "; only glTF 2 can be read");
        }
    }

    private static void checkExtensions(GltfValue gltf, Loading loading) {
        List<String> required = unsupported(gltf.get("extensionsRequired"));
        if (!required.isEmpty()) {
            throw Refusal.invalid("The glTF requires " + String.join(" and ", required) + ", which cannot be read."
                    + " Export it without " + (required.size() == 1 ? "that extension." : "those extensions."));
        }
        for (String extension : unsupported(gltf.get("extensionsUsed"))) {
            loading.warn("The extension " + extension + " is ignored.");
        }
    }

    private static List<String> unsupported(GltfValue extensions) {
        return extensions.items().stream()
                .map(GltfValue::text)
                .filter(name -> !SUPPORTED_EXTENSIONS.contains(name))
                .distinct()
                .limit(MOST_NAMED_EXTENSIONS)
                .map(Refusal::quote)
                .toList();
    }
}
