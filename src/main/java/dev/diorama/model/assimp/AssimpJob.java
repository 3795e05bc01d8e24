package dev.diorama.model.assimp;

import dev.diorama.guard.isolation.NativeJob;
import dev.diorama.model.assimp.jni.AssimpScene;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Map;
import org.joml.Matrix4d;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.lwjgl.assimp.AIMetaData;
import org.lwjgl.assimp.AIScene;
import org.lwjgl.assimp.Assimp;

/**
 * Turns COLLADA or FBX into GLB, in a child process. The arguments say whether it is FBX, and whether it is COLLADA with Z
 * up. One byte follows the GLB: the letter of its up axis.
 */
public final class AssimpJob implements NativeJob {
    private static final int STEPS = Assimp.aiProcess_ValidateDataStructure
            | Assimp.aiProcess_Triangulate
            | Assimp.aiProcess_SortByPType
            | Assimp.aiProcess_JoinIdenticalVertices;
    private static final double METRES_PER_FBX_UNIT = 0.01;

    @Override
    public byte[] run(int[] arguments, ByteBuffer input) {
        boolean fbx = arguments[0] == 1;
        Map<String, Integer> settings = Map.of(
                Assimp.AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1,
                Assimp.AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, 0,
                Assimp.AI_CONFIG_IMPORT_FBX_IGNORE_UP_DIRECTION, 1,
                Assimp.AI_CONFIG_IMPORT_COLLADA_IGNORE_UP_DIRECTION, arguments[1]);
        try (AssimpScene read = new AssimpScene(input, fbx ? "fbx" : "dae", STEPS, settings)) {
            AIScene scene = read.get();
            Vector3d up = new Vector3d(0, 1 - arguments[1], arguments[1]);
            Matrix4d toMetres = new Matrix4d();
            if (fbx) {
                up.zero().setComponent((int) setting(scene, "UpAxis", 1), setting(scene, "UpAxisSign", 1) < 0 ? -1 : 1);
                toMetres.scale(METRES_PER_FBX_UNIT * setting(scene, "UnitScaleFactor", 1));
            }
            if (up.y != 1 && up.z != 1) {
                toMetres.rotate(new Quaterniond().rotationTo(up, new Vector3d(0, 1, 0)));
            }
            byte[] glb = new AssimpNodes(scene).toGlb(toMetres);
            byte[] output = Arrays.copyOf(glb, glb.length + 1);
            output[glb.length] = (byte) (up.z == 1 ? 'Z' : 'Y');
            return output;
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
