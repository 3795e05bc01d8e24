package dev.diorama.model.assimp;

import dev.diorama.guard.isolation.NativeJob;
import dev.diorama.model.Edition;
import dev.diorama.model.assimp.collada.ColladaDocument;
import dev.diorama.model.assimp.jni.AssimpLog;
import dev.diorama.model.assimp.jni.AssimpScene;
import dev.diorama.model.gltf.data.GlbBuilder;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import org.joml.Matrix4d;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.lwjgl.assimp.AIMetaData;
import org.lwjgl.assimp.AIScene;
import org.lwjgl.assimp.Assimp;

/**
 * Turns a file into GLB, in a child process. The arguments are the ordinals of its {@link Dialect} and of an {@link
 * Edition}. Lines of text follow the GLB: the letter of its up axis, and then the warnings.
 */
public final class AssimpJob implements NativeJob {
    private static final int STEPS = Assimp.aiProcess_ValidateDataStructure
            | Assimp.aiProcess_Triangulate
            | Assimp.aiProcess_SortByPType
            | Assimp.aiProcess_JoinIdenticalVertices;
    private static final double METRES_PER_FBX_UNIT = 0.01;

    @Override
    @SuppressWarnings("EnumOrdinal") // The parent process runs the same jar.
    public byte[] run(int[] arguments, ByteBuffer input) {
        Dialect dialect = Dialect.values()[arguments[0]];
        Edition edition = Edition.values()[arguments[1]];
        Warnings warnings = new Warnings();
        ColladaDocument collada = dialect == Dialect.COLLADA ? new ColladaDocument(input, warnings::add) : null;
        Matrix4d toMetres =
                new Matrix4d().scale(dialect == Dialect.DXF ? new DxfSurvey(input, warnings).metresPerUnit() : 1);
        int zUp = collada != null && collada.hasZUp() ? 1 : 0;
        Map<String, Integer> settings = Map.of(
                Assimp.AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1,
                Assimp.AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, 0,
                Assimp.AI_CONFIG_IMPORT_FBX_IGNORE_UP_DIRECTION, 1,
                Assimp.AI_CONFIG_IMPORT_COLLADA_IGNORE_UP_DIRECTION, zUp);
        try (AssimpLog unused = new AssimpLog(warnings::addOfAssimp);
                AssimpScene read = new AssimpScene(
                        collada == null ? input : collada.forAssimp(), dialect.extension, STEPS, settings)) {
            AIScene scene = read.get();
            Vector3d up = new Vector3d(0, 1 - zUp, zUp);
            if (dialect == Dialect.FBX) {
                up.zero().setComponent((int) setting(scene, "UpAxis", 1), setting(scene, "UpAxisSign", 1) < 0 ? -1 : 1);
                toMetres.scale(METRES_PER_FBX_UNIT * setting(scene, "UnitScaleFactor", 1));
            }
            if (up.y != 1 && up.z != 1) {
                toMetres.rotate(new Quaterniond().rotationTo(up, new Vector3d(0, 1, 0)));
            }
            GlbBuilder glb = new GlbBuilder();
            new AssimpNodes(scene, edition, glb, warnings).write(toMetres);
            // A light would change how a stored scene is lit.
            if (collada != null && edition != Edition.FIRST) {
                collada.addCamerasAndLights(glb);
            } else if (scene.mNumCameras() + scene.mNumLights() > 0) {
                warnings.add("Cameras and lights are left out.");
            }
            byte[] model = glb.bytes();
            byte[] text = ((up.z == 1 ? "Z" : "Y") + warnings.lines()).getBytes(StandardCharsets.UTF_8);
            return ByteBuffer.allocate(model.length + text.length)
                    .put(model)
                    .put(text)
                    .array();
        }
    }

    private static double setting(AIScene scene, String key, double absent) {
        AIMetaData all = scene.mMetaData();
        for (int i = 0; all != null && i < all.mNumProperties(); i++) {
            if (all.mKeys().get(i).dataString().equals(key)) {
                ByteBuffer value = all.mValues().get(i).mData(Double.BYTES);
                return switch (all.mValues().get(i).mType()) {
                    case Assimp.AI_INT32 -> value.getInt();
                    case Assimp.AI_FLOAT -> value.getFloat();
                    case Assimp.AI_DOUBLE -> value.getDouble();
                    default -> absent;
                };
            }
        }
        return absent;
    }
}
