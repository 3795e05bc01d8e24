package dev.diorama.model.gltf;

import dev.diorama.geometry.UpAxis;
import dev.diorama.guard.Limits;
import dev.diorama.guard.Refusal;
import dev.diorama.model.Loading;
import dev.diorama.model.Model;
import dev.diorama.model.ModelFormat;
import dev.diorama.model.ModelTally;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns a glTF document into a model, whatever container it came in. */
final class GltfReader {
    private static final Set<String> SUPPORTED_EXTENSIONS = Stream.concat(
                    Stream.of("KHR_mesh_quantization", GltfLights.EXTENSION, GltfInstances.EXTENSION),
                    GltfMaterialFields.EXTENSIONS.stream())
            .collect(Collectors.toUnmodifiableSet());
    private static final int MOST_NAMED_EXTENSIONS = 30;

    private GltfReader() {}

    /** {@code binaryChunk} is the content of a first buffer that has no URI. */
    static Model read(GltfValue gltf, @Nullable ByteBuffer binaryChunk, Limits limits) {
        Loading loading = new Loading(limits);
        checkVersion(gltf.get("asset").get("version"));
        checkExtensions(gltf, loading);
        GltfBuffers buffers = new GltfBuffers(binaryChunk, loading);
        GltfAccessors accessors = new GltfAccessors(buffers, loading);
        GltfMaterials materials = new GltfMaterials(new GltfTextures(buffers, loading), loading);
        List<Model.Node> nodes =
                GltfNodes.read(gltf, accessors, new GltfMeshes(accessors, materials, loading), loading);
        return ModelTally.model(
                ModelFormat.GLB, UpAxis.Y, nodes, GltfAnimations.read(gltf, nodes, accessors, loading), loading);
    }

    private static void checkVersion(GltfValue version) {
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
