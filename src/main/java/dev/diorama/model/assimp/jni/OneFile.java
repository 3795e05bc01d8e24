package dev.diorama.model.assimp.jni;

import java.nio.ByteBuffer;
import java.util.stream.Stream;
import org.lwjgl.assimp.AIFile;
import org.lwjgl.assimp.AIFileIO;
import org.lwjgl.assimp.Assimp;
import org.lwjgl.system.MemoryUtil;

/** A file system for Assimp that holds one file. Its own reading from memory falls back on the disk for any other name. */
final class OneFile implements AutoCloseable {
    private final ByteBuffer content;
    private final AIFileIO system = AIFileIO.calloc();

    /** Each open file is a copy of this, with its position as the user's data. */
    private final AIFile template = AIFile.calloc();

    OneFile(String name, ByteBuffer content) {
        this.content = content;
        template.ReadProc(this::read)
                .SeekProc(this::seek)
                .TellProc(AIFile::nUserData)
                .FileSizeProc(file -> content.limit());
        system.OpenProc((files, path, mode) -> name.equals(MemoryUtil.memUTF8(path)) ? open() : MemoryUtil.NULL)
                .CloseProc((files, file) -> MemoryUtil.nmemFree(file));
    }

    public AIFileIO callbacks() {
        return system;
    }

    private long open() {
        long file = MemoryUtil.nmemAllocChecked(AIFile.SIZEOF);
        MemoryUtil.memCopy(template.address(), file, AIFile.SIZEOF);
        return file;
    }

    private long read(long file, long dest, long size, long count) {
        long position = AIFile.nUserData(file);
        long items = size <= 0 ? 0 : Math.min(count, (content.limit() - position) / size);
        MemoryUtil.memCopy(MemoryUtil.memAddress(content) + position, dest, items * size);
        AIFile.nUserData(file, position + items * size);
        return items;
    }

    private int seek(long file, long offset, int origin) {
        long position = offset
                + (origin == Assimp.aiOrigin_SET
                        ? 0
                        : origin == Assimp.aiOrigin_CUR ? AIFile.nUserData(file) : content.limit());
        if (position < 0 || position > content.limit()) {
            return Assimp.aiReturn_FAILURE;
        }
        AIFile.nUserData(file, position);
        return Assimp.aiReturn_SUCCESS;
    }

    @Override
    public void close() {
        Stream.of(
                        template.ReadProc(),
                        template.SeekProc(),
                        template.TellProc(),
                        template.FileSizeProc(),
                        system.OpenProc(),
                        system.CloseProc())
                .forEach(callback -> callback.free());
        template.free();
        system.free();
    }
}
