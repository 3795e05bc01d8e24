package dev.diorama.model;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.diorama.guard.Memory;
import dev.diorama.guard.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.archivers.zip.ZipMethod;
import org.apache.commons.compress.utils.SeekableInMemoryByteChannel;

/** An uploaded zip. A file in it is unpacked only when it is used, and counts towards the limit on decoded bytes. */
public final class Zip {
    private static final int BYTES_PER_ENTRY = 1500;
    private static final int LONGEST_ARRAY = Integer.MAX_VALUE - 8;
    private final ZipFile archive;
    private final Loading loading;
    private final Map<String, ZipArchiveEntry> entries = new TreeMap<>();
    private final FileNames names;
    private final Map<String, byte[]> unpacked = new HashMap<>();

    Zip(byte[] bytes, Loading loading) {
        this.loading = loading;
        Memory.reserve(BYTES_PER_ENTRY * countEntries(bytes), "Listing the zip");
        try {
            archive = ZipFile.builder()
                    .setSeekableByteChannel(new SeekableInMemoryByteChannel(bytes))
                    .setCharset(ISO_8859_1)
                    .get();
        } catch (IOException | RuntimeException e) {
            throw Refusal.invalid(
                    "The zip is damaged or cut short: its list of files cannot be read. With curl, send it by --data-binary, not -d.");
        }
        for (ZipArchiveEntry entry : Collections.list(archive.getEntries())) {
            String path = FileNames.tidy(
                    entry.getNameSource() == ZipArchiveEntry.NameSource.NAME
                            ? Text.decode(entry.getRawName())
                            : entry.getName());
            boolean isJunk =
                    path.contains("__MACOSX/") || FileNames.nameOf(path).startsWith("._");
            if (!entry.isDirectory() && !entry.isUnixSymlink() && !isJunk) {
                entries.put(path, entry);
            }
        }
        names = new FileNames(entries.keySet());
    }

    static boolean recognises(byte[] bytes) {
        return bytes.length >= 4
                && bytes[0] == 'P'
                && bytes[1] == 'K'
                && (bytes[2] == 3 || bytes[2] == 5)
                && bytes[3] == bytes[2] + 1;
    }

    /** In order, with forward slashes. */
    public Set<String> paths() {
        return Collections.unmodifiableSet(entries.keySet());
    }

    /** The files as seen from the one at {@code path}. */
    public SideFiles beside(String path) {
        String folder = path.substring(0, path.lastIndexOf('/') + 1);
        return reference -> {
            String wanted = FileNames.tidy(reference.startsWith("/") ? reference : folder + reference);
            String found = entries.containsKey(wanted) ? wanted : names.closest(wanted);
            return found == null ? null : read(found);
        };
    }

    /** The content of one of the {@link #paths}. */
    public byte[] read(String path) {
        return unpacked.computeIfAbsent(path, any -> unpack(path, Objects.requireNonNull(entries.get(path))));
    }

    private byte[] unpack(String path, ZipArchiveEntry entry) {
        String subject = "The zip's " + Refusal.quote(path);
        if (!archive.canReadEntryData(entry) || !isPlainlyPacked(entry)) {
            throw Refusal.invalid(subject + " is encrypted, or packed by another method than deflate.");
        }
        loading.reserve(Math.min(entry.getSize(), Long.MAX_VALUE / 4));
        if (entry.getSize() > LONGEST_ARRAY) {
            throw Refusal.tooLarge(subject + " is too large to be read in one piece.");
        }
        try (InputStream input = archive.getInputStream(entry)) {
            // No more is inflated than the entry declares, which is what was counted.
            byte[] content = new byte[(int) entry.getSize()];
            int length = input.readNBytes(content, 0, content.length);
            CRC32 checksum = new CRC32();
            checksum.update(content);
            if (length == content.length && checksum.getValue() == entry.getCrc()) {
                return content;
            }
        } catch (IOException | RuntimeException e) {
            throw Refusal.invalid(subject + " is damaged: it cannot be unpacked.");
        }
        throw Refusal.invalid(subject + " is damaged: it does not have the size and checksum that it declares.");
    }

    /** Stored, deflated, or deflated as Windows does for large files. Other methods need libraries that are not here. */
    private static boolean isPlainlyPacked(ZipArchiveEntry entry) {
        return Stream.of(ZipMethod.STORED, ZipMethod.DEFLATED, ZipMethod.ENHANCED_DEFLATED)
                .anyMatch(method -> method.getCode() == entry.getMethod());
    }

    private static long countEntries(byte[] bytes) {
        long count = 0;
        for (int at = 0; at + 4 <= bytes.length; at++) {
            if (bytes[at] == 'P' && bytes[at + 1] == 'K' && bytes[at + 2] == 1 && bytes[at + 3] == 2) {
                count++;
            }
        }
        return count;
    }
}
