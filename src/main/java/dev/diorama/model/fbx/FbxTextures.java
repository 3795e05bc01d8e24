package dev.diorama.model.fbx;

import dev.diorama.material.Texture;
import dev.diorama.model.Loading;
import dev.diorama.model.fbx.file.FbxFile;
import dev.diorama.model.fbx.file.FbxObject;
import dev.diorama.model.fbx.file.FbxRecord;
import dev.diorama.model.gltf.GltfCodes;
import dev.diorama.model.gltf.GltfMaterialFields;
import dev.diorama.model.gltf.data.GlbBuilder;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** Writes an FBX's textures. An image is embedded, or named for the upload to supply. */
final class FbxTextures {
    private final GlbBuilder glb;
    private final Loading loading;
    private final boolean binary;

    /** Of several videos with one path, only one has the content. */
    private final Map<String, FbxObject> embedded = new HashMap<>();

    private final Map<Object, Integer> images = new HashMap<>();

    FbxTextures(FbxFile file, GlbBuilder glb, Loading loading) {
        this.glb = glb;
        this.loading = loading;
        binary = file.isBinary();
        file.objects("Video").stream()
                .filter(FbxTextures::hasContent)
                .forEach(video -> embedded.putIfAbsent(path(video), video));
    }

    /** Of a texture or a video. */
    static String path(FbxObject image) {
        return Stream.of("RelativeFilename", "FileName", "Filename")
                .map(field -> image.get(field).text(0))
                .filter(path -> !path.isEmpty())
                .findFirst()
                .orElse("");
    }

    /** Sets a field of a material, if there is a texture and it has an image. */
    boolean put(@Nullable FbxObject texture, List<String> uvSets, ObjectNode owner, String field) {
        if (texture == null) {
            return false;
        }
        List<FbxObject> videos = texture.sources("Video");
        loading.count(100L * videos.size());
        String path = path(path(texture).isEmpty() && !videos.isEmpty() ? videos.get(0) : texture);
        FbxObject video =
                videos.stream().filter(FbxTextures::hasContent).findFirst().orElse(embedded.get(path));
        if (video == null && path.isEmpty()) {
            loading.warn("The texture " + texture.quoted() + " is procedural or names no image, and is left out.");
            return false;
        }
        int image = images.computeIfAbsent(
                video == null ? path : video,
                any -> glb.add(
                        "images",
                        video == null
                                ? GlbBuilder.object().put("uri", path)
                                : GlbBuilder.object().put("bufferView", glb.view(content(video)))));

        ObjectNode reference = owner.putObject(field)
                .put("texCoord", Math.max(0, uvSets.indexOf(texture.text("UVSet"))))
                .put("index", glb.texture(image, wrap(texture, "WrapModeU"), wrap(texture, "WrapModeV")));
        putTransform(texture, reference);
        return true;
    }

    /** FBX's v runs up, and glTF's down. */
    private void putTransform(FbxObject texture, ObjectNode reference) {
        Vector3d offset =
                texture.has("Translation") ? texture.vector("Translation", 0) : old(texture, "ModelUVTranslation", 0);
        Vector3d scale = texture.has("Scaling") ? texture.vector("Scaling", 1) : old(texture, "ModelUVScaling", 1);
        double angle = Math.toRadians(texture.vector("Rotation", 0).z);
        ObjectNode transform =
                glb.extension(reference, GltfMaterialFields.TEXTURE_TRANSFORM).put("rotation", angle);
        GlbBuilder.putNumbers(
                transform, "offset", offset.x - scale.y * Math.sin(angle), 1 - offset.y - scale.y * Math.cos(angle));
        GlbBuilder.putNumbers(transform, "scale", scale.x, scale.y);
        if (texture.number("UVSwap", 0) != 0 || texture.number("CurrentMappingType", 0) != 0) {
            loading.warn("The texture " + texture.quoted() + " is projected or has u and v swapped, which is ignored.");
        }
    }

    private static Vector3d old(FbxObject texture, String field, double absent) {
        return new Vector3d(
                texture.get(field).number(0, absent), texture.get(field).number(1, absent), absent);
    }

    private static int wrap(FbxObject texture, String property) {
        return GltfCodes.of(texture.number(property, 0) == 0 ? Texture.Wrap.REPEAT : Texture.Wrap.CLAMP);
    }

    private static boolean hasContent(FbxObject video) {
        return video.get("Content").bytes(0).hasRemaining();
    }

    /** It may be in pieces, which in a text file are base64. */
    private ByteBuffer content(FbxObject video) {
        FbxRecord content = video.get("Content");
        if (binary && content.size() == 1) {
            return content.bytes(0);
        }
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        for (int i = 0; i < content.size(); i++) {
            loading.reserve(3L * content.bytes(i).remaining());
            try {
                ByteBuffer piece =
                        binary ? content.bytes(i) : Base64.getMimeDecoder().decode(content.bytes(i));
                all.write(piece.array(), piece.arrayOffset(), piece.limit());
            } catch (IllegalArgumentException e) {
                throw FbxRecord.damaged("the embedded image " + video.quoted() + " is not valid base64");
            }
        }
        return ByteBuffer.wrap(all.toByteArray());
    }
}
