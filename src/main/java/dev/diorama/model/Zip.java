package dev.diorama.model;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.diorama.guard.Memory;
import dev.diorama.guard.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.archivers.zip.ZipMethod;
import org.apache.commons.compress.utils.SeekableInMemoryByteChannel;
import org.jspecify.annotations.Nullable;

/** An uploaded zip. A file in it is unpacked only when it is used, and counts towards the limit on decoded bytes. */
public final class Zip implements FileTree {
    private static final int BYTES_PER_ENTRY = 2000;
    private static final int LONGEST_ARRAY = Integer.MAX_VALUE - 8;
    /** If the guess at the encoding is wrong, this is the second half of a character, and must not cut the name short. */
    private static final Pattern DOUBTFUL_BACKSLASH = Pattern.compile("(?<=[^\\x00-\\x7F])\\\\");

    private final ZipFile archive;
    private final Loading loading;
    private final Map<Name, ZipArchiveEntry> entries = new LinkedHashMap<>();
    private final Map<String, Name> paths = new LinkedHashMap<>();
    private final FileNames names;
    private final @Nullable FirstEditionNames firstEditionNames;
    private final Map<Name, byte[]> unpacked = new HashMap<>();

    Zip(byte[] bytes, Loading loading) {
        this.loading = loading;
        Memory.reserve(BYTES_PER_ENTRY * countEntries(bytes), "Listing the zip");
        try {
            archive = ZipFile.builder()
                    .setSeekableByteChannel(new SeekableInMemoryByteChannel(bytes))
                    .setCharset(ISO_8859_1)
                    .get();
        } catch (IOException | RuntimeException e) {
            throw Refusal.garbled("The zip is damaged or cut short: its list of files cannot be read.");
        }
        List<ZipArchiveEntry> files = Collections.list(archive.getEntries()).stream()
                .filter(entry -> !entry.isDirectory() && !entry.isUnixSymlink())
                // By bytes, so that which model comes first does not depend on a guess.
                .sorted(Comparator.comparing(entry -> FileNames.tidy(
                        statesEncoding(entry) ? Name.of(entry.getName()).bytes() : bytesOf(entry))))
                .toList();
        Charset encoding = Text.encodingOf(files.stream()
                .filter(entry -> !statesEncoding(entry))
                .map(Zip::bytesOf)
                .collect(Collectors.joining("\n")));
        for (ZipArchiveEntry entry : files) {
            String path = FileNames.tidy(statesEncoding(entry) ? entry.getName() : guess(entry, encoding));
            if (!path.contains("__MACOSX/") && !FileNames.nameOf(path).startsWith("._")) {
                Name name = new Name(bytesOf(entry), path);
                entries.put(name, entry);
                paths.put(path, name);
            }
        }
        names = new FileNames(entries.keySet());
        firstEditionNames = loading.edition() == Edition.FIRST ? new FirstEditionNames(entries.keySet()) : null;
    }

    private static boolean statesEncoding(ZipArchiveEntry entry) {
        return entry.getNameSource() != ZipArchiveEntry.NameSource.NAME;
    }

    private static String guess(ZipArchiveEntry entry, Charset encoding) {
        String text = Name.decode(bytesOf(entry), encoding).text();
        return encoding.equals(UTF_8) && text.indexOf('\uFFFD') < 0
                ? text
                : DOUBTFUL_BACKSLASH.matcher(text).replaceAll("\uFFFD");
    }

    private static String bytesOf(ZipArchiveEntry entry) {
        return new String(entry.getRawName(), ISO_8859_1);
    }

    public static boolean recognises(byte[] bytes) {
        return bytes.length >= 4
                && bytes[0] == 'P'
                && bytes[1] == 'K'
                && (bytes[2] == 3 || bytes[2] == 5)
                && bytes[3] == bytes[2] + 1;
    }

    @Override
    public Set<String> paths() {
        return Collections.unmodifiableSet(paths.keySet());
    }

    @Override
    public SideFiles beside(String path) {
        return new ZipFolder(this, paths.getOrDefault(path, Name.of(path)));
    }

    @Override
    public byte[] read(String path) {
        return read(Objects.requireNonNull(paths.get(path)));
    }

    /** Up to {@code length} bytes of one of the {@link #paths}, to tell what it is; none if it cannot be unpacked. */
    public byte[] start(String path, int length) {
        ZipArchiveEntry entry = Objects.requireNonNull(entries.get(paths.get(path)));
        if (!isPlainlyPacked(entry)) {
            return new byte[0];
        }
        byte[] start;
        try (InputStream input = archive.getInputStream(entry)) {
            start = input.readNBytes(length);
        } catch (IOException | RuntimeException e) {
            return new byte[0];
        }
        loading.count(start.length);
        return start;
    }

    Set<Name> files() {
        return Collections.unmodifiableSet(entries.keySet());
    }

    FileNames names() {
        return names;
    }

    /** The content of the file that a path from the top means. */
    byte @Nullable [] find(Name path) {
        Name found = path.isLegible() ? paths.get(FileNames.tidy(path.text())) : null;
        found = found != null ? found : names.closest(path);
        if (found == null && firstEditionNames != null) {
            found = firstEditionNames.onlyAlike(path);
            if (found != null) {
                loading.warn("The file " + Refusal.quote(path.text()) + " is not part of the upload; "
                        + Refusal.quote(found.text()) + " is taken for it.");
            }
        }
        return found == null ? null : read(found);
    }

    private byte[] read(Name path) {
        return unpacked.computeIfAbsent(path, any -> unpack(path.text(), Objects.requireNonNull(entries.get(path))));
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
    public static boolean isPlainlyPacked(ZipArchiveEntry entry) {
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
