package dev.diorama.model.gltf.data;

import dev.diorama.guard.Refusal;
import dev.diorama.guard.isolation.NativeJob;
import java.nio.ByteBuffer;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.util.meshoptimizer.MeshOptimizer;

/** Expands a buffer view in a child process. The arguments are its count, stride, mode and filter. */
public final class MeshoptJob implements NativeJob {
    enum Mode {
        ATTRIBUTES,
        TRIANGLES,
        INDICES
    }

    enum Filter {
        NONE,
        OCTAHEDRAL,
        QUATERNION,
        EXPONENTIAL,
        COLOR;

        boolean takes(long stride) {
            return switch (this) {
                case NONE, EXPONENTIAL -> true;
                case OCTAHEDRAL, COLOR -> stride == 4 || stride == 8;
                case QUATERNION -> stride == 8;
            };
        }
    }

    @Override
    @SuppressWarnings("EnumOrdinal") // The parent runs the same classes.
    public byte[] run(int[] arguments, ByteBuffer input) {
        int count = arguments[0];
        int stride = arguments[1];
        ByteBuffer output = MemoryUtil.memCalloc(count * stride);
        try {
            int fault = switch (Mode.values()[arguments[2]]) {
                case ATTRIBUTES -> MeshOptimizer.meshopt_decodeVertexBuffer(output, count, stride, input);
                case TRIANGLES -> MeshOptimizer.meshopt_decodeIndexBuffer(output, count, stride, input);
                case INDICES -> MeshOptimizer.meshopt_decodeIndexSequence(output, count, stride, input);
            };
            if (fault != 0) {
                throw Refusal.invalid("is damaged: its data does not expand to what it declares");
            }
            switch (Filter.values()[arguments[3]]) {
                case OCTAHEDRAL -> MeshOptimizer.meshopt_decodeFilterOct(output, count, stride);
                case QUATERNION -> MeshOptimizer.meshopt_decodeFilterQuat(output, count, stride);
                case EXPONENTIAL -> MeshOptimizer.meshopt_decodeFilterExp(output, count, stride);
                case COLOR -> MeshOptimizer.meshopt_decodeFilterColor(output, count, stride);
                case NONE -> {}
            }
            byte[] bytes = new byte[output.remaining()];
            output.get(0, bytes);
            return bytes;
        } finally {
            MemoryUtil.memFree(output);
        }
    }
}
