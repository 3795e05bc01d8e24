package dev.diorama.model.assimp.jni;

import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.lwjgl.assimp.AILogStream;
import org.lwjgl.assimp.Assimp;
import org.lwjgl.system.MemoryUtil;

/** Passes on Assimp's warnings and errors for as long as it is open. Assimp has one log for the whole process. */
public final class AssimpLog implements AutoCloseable {
    private static final Pattern COMPLAINT = Pattern.compile("(?s)(?:Warn|Error),\\s*T\\d+: (.*)");

    private final AILogStream stream = AILogStream.calloc();

    public AssimpLog(Consumer<String> complaints) {
        stream.callback((message, user) -> {
            Matcher line = COMPLAINT.matcher(MemoryUtil.memUTF8(message));
            if (line.matches()) {
                complaints.accept(line.group(1).strip());
            }
        });
        Assimp.aiAttachLogStream(stream);
    }

    @Override
    public void close() {
        Assimp.aiDetachLogStream(stream);
        stream.callback().free();
        stream.free();
    }
}
