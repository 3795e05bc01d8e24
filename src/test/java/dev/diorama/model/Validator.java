package dev.diorama.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Base64;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The Khronos glTF validator, in one Node process for all tests. */
public final class Validator {
    private static final Path FOLDER = Path.of("src", "test", "validator");

    private static Process process;

    private Validator() {}

    /** Checks that a GLB has no errors, and gives its JSON. */
    public static JsonNode assertValid(byte[] glb) {
        assertThat(errors(glb)).as("the validator's errors").isEqualTo("[]");
        return json(glb);
    }

    public static JsonNode json(byte[] glb) {
        return JsonMapper.shared()
                .readTree(
                        glb,
                        20,
                        ByteBuffer.wrap(glb).order(ByteOrder.LITTLE_ENDIAN).getInt(12));
    }

    /** A JSON array. */
    public static synchronized String errors(byte[] glb) {
        try {
            if (process == null) {
                process = start();
            }
            process.getOutputStream().write(Base64.getEncoder().encode(glb));
            process.getOutputStream().write('\n');
            process.getOutputStream().flush();
            return process.inputReader(UTF_8).readLine();
        } catch (IOException e) {
            throw new UncheckedIOException("The glTF validator needs Node and npm", e);
        }
    }

    private static Process start() throws IOException {
        Npm.installIfMissing(FOLDER, "gltf-validator");
        return new ProcessBuilder("node", "validate.js")
                .directory(FOLDER.toFile())
                .redirectErrorStream(true)
                .start();
    }
}
