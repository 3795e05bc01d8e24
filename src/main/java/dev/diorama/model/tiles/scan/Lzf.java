package dev.diorama.model.tiles.scan;

import dev.diorama.guard.Caller;
import dev.diorama.model.tiles.pack.ScratchFile;
import java.nio.ByteBuffer;

/** Unpacks LZF from file to file. The libraries for it need a block in memory, and a PCD is all one block. */
final class Lzf {
    private static final int FARTHEST_BACK = 1 << 13;
    private static final int LONGEST_RUN = 264;
    private static final int BUFFER_BYTES = 1 << 16;

    private Lzf() {}

    /** Returns whether the input held so many bytes. */
    static boolean unpack(FileCursor in, long length, ScratchFile out) {
        ByteBuffer recent = ByteBuffer.allocate(BUFFER_BYTES);
        while (out.size() + recent.position() < length) {
            if (recent.remaining() < LONGEST_RUN) {
                Caller.current().requirePresent();
                int settled = recent.position() - FARTHEST_BACK;
                out.append(recent.slice(0, settled));
                recent.flip().position(settled).compact();
            }
            if (!unpackRun(in, recent)) {
                return false;
            }
        }
        out.append(recent.flip());
        return true;
    }

    /** The top three bits of a run's first byte are 0 for literal bytes, and otherwise the length of a copy. */
    private static boolean unpackRun(FileCursor in, ByteBuffer recent) {
        int control = in.nextByte();
        if (control < 1 << 5) {
            ByteBuffer literal = in.ahead(control + 1);
            if (control < 0 || literal.remaining() <= control) {
                return false;
            }
            for (int i = 0; i <= control; i++) {
                recent.put(literal.get());
            }
            return true;
        }
        int length = 2 + (control >> 5) + (control >> 5 == 7 ? in.nextByte() : 0);
        int low = in.nextByte();
        int back = ((control & 0x1F) << Byte.SIZE) + low + 1;
        if (low < 0 || back > recent.position()) {
            return false;
        }
        for (int i = 0; i < length; i++) {
            recent.put(recent.get(recent.position() - back));
        }
        return true;
    }
}
