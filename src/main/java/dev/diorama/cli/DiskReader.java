package dev.diorama.cli;

import dev.diorama.guard.Limits;
import dev.diorama.guard.Memory;
import dev.diorama.guard.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** Reads one model's side files, each once. Together they may be as large as an upload. */
final class DiskReader {
    private final Limits limits;
    private final Map<Path, byte[]> read = new HashMap<>();
    private long readBytes;

    DiskReader(Limits limits) {
        this.limits = limits;
    }

    /** {@code name} is for a refusal. */
    byte[] read(Path file, String name) {
        return read.computeIfAbsent(file, unread -> {
            try {
                readBytes += Files.size(file);
                limits.checkUploadBytes(readBytes);
                Memory.reserve(Files.size(file), "Reading a side file");
                return Files.readAllBytes(file);
            } catch (IOException e) {
                throw Refusal.invalid(Refusal.quote(name) + " cannot be read: " + Progress.reason(e));
            }
        });
    }
}
