package dev.diorama.model.tiles.tiles3d;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.util.Objects.requireNonNull;

import dev.diorama.guard.Caller;
import dev.diorama.guard.Memory;
import dev.diorama.guard.Refusal;
import dev.diorama.model.FileNames;
import dev.diorama.model.Text;
import dev.diorama.model.Zip;
import dev.diorama.model.tiles.pack.ImportLimits;
import dev.diorama.model.tiles.pack.ScratchFile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** The files of a tileset, unpacked one at a time. They are all that it can name: nothing is fetched. */
public final class TilesetZip {
    private static final String TILESET = "tileset.json";
    private static final int BYTES_PER_ENTRY = 1000;
    private static final int ENTRY_SIGNATURE = 0x02014B50;
    private static final int PIECE = 1 << 16;
    private static final int LONGEST_ARRAY = Integer.MAX_VALUE - 8;
    private static final Pattern ABSOLUTE = Pattern.compile("(?i)[a-z][a-z0-9+.-]*:|//");

    /** The path of the tileset that is nearest the top. */
    final String top;

    private final ZipFile archive;
    private final Map<String, ZipArchiveEntry> entries;
    private final ImportLimits limits;
    private final Set<String> unread;
    private long unpackedBytes;

    private TilesetZip(ZipFile archive, Map<String, ZipArchiveEntry> entries, String top, ImportLimits limits) {
        this.archive = archive;
        this.entries = entries;
        this.top = top;
        this.limits = limits;
        this.unread = new HashSet<>(entries.keySet());
    }

    /** Null for any other zip, and for a damaged one, which the reader of models explains. */
    public static @Nullable TilesetZip of(ScratchFile file, ImportLimits limits) {
        Memory.reserve(BYTES_PER_ENTRY * countEntries(file), "Listing the zip");
        ZipFile archive;
        try {
            archive = ZipFile.builder().setSeekableByteChannel(file.view()).get();
        } catch (IOException | IllegalArgumentException e) {
            return null;
        }
        Map<String, ZipArchiveEntry> entries = new HashMap<>();
        for (ZipArchiveEntry entry : Collections.list(archive.getEntries())) {
            if (!entry.isDirectory()
                    && !entry.isUnixSymlink()
                    && !entry.getName().contains("__MACOSX/")) {
                entries.put(FileNames.composed(entry.getName()), entry);
            }
        }
        return entries.keySet().stream()
                .filter(path -> ("/" + path).toLowerCase(Locale.ROOT).endsWith("/" + TILESET))
                .min(Comparator.comparingLong((String path) ->
                                path.chars().filter(c -> c == '/').count())
                        .thenComparing(Comparator.naturalOrder()))
                .map(top -> new TilesetZip(archive, entries, top, limits))
                .filter(TilesetZip::isOf3dTiles)
                .orElse(null);
    }

    /** Games have files of that name too, beside their models. Alone, it is taken for one, and its faults are told. */
    private boolean isOf3dTiles() {
        try (InputStream in = archive.getInputStream(entries.get(top))) {
            String start = Text.start(in.readNBytes(PIECE), PIECE);
            return !start.stripLeading().matches("(?s)[\\[{].*")
                    || entries.size() == 1
                    || Stream.of("\"asset\"", "\"geometricError\"", "\"boundingVolume\"")
                            .anyMatch(start::contains);
        } catch (IOException e) {
            return true;
        }
    }

    /** At least as many as the library will list, whatever the zip declares. */
    private static long countEntries(ScratchFile file) {
        long count = 0;
        for (long start = 0; start < file.size(); start += PIECE) {
            Caller.current().requirePresent();
            ByteBuffer piece = file.slice(start, PIECE + Integer.BYTES - 1);
            for (int at = 0; at + Integer.BYTES <= piece.limit(); at++) {
                count += piece.getInt(at) == ENTRY_SIGNATURE ? 1 : 0;
            }
        }
        return count;
    }

    int size() {
        return entries.size();
    }

    int filesRead() {
        return entries.size() - unread.size();
    }

    /** The other tilesets that nothing has named. */
    List<String> unreadTilesets() {
        return unread.stream()
                .filter(path -> ("/" + path).endsWith("/" + TILESET))
                .sorted()
                .toList();
    }

    /** The file that one at {@code from} means by a URI, or null if it is not part of the upload. */
    @Nullable
    String resolve(String from, String uri) {
        if (ABSOLUTE.matcher(uri).lookingAt()) {
            return null;
        }
        String folder = from.substring(0, from.lastIndexOf('/') + 1);
        return Stream.of(Text.unescaped(uri.replaceFirst("(?s)[?#].*", "")), uri)
                .map(name -> FileNames.composed(folder + name))
                .filter(entries::containsKey)
                .findFirst()
                .orElse(null);
    }

    /** Tiles are often gzipped ahead for a web server, under their own names. */
    byte[] read(String path) {
        unread.remove(path);
        ZipArchiveEntry entry = requireNonNull(entries.get(path));
        String subject = "The zip's " + Refusal.quote(path);
        if (!archive.canReadEntryData(entry) || !Zip.isPlainlyPacked(entry)) {
            throw Refusal.invalid(subject + " is encrypted, or packed by another method than deflate.");
        }
        try (InputStream in = archive.getInputStream(entry)) {
            byte[] content = exactly(in, entry.getSize());
            CRC32 checksum = new CRC32();
            checksum.update(content);
            if (checksum.getValue() != entry.getCrc()) {
                throw new IOException("The checksum differs");
            }
            return Text.start(content, 2).equals("\u001F\u008B") && content.length > Long.BYTES
                    ? gunzipped(content)
                    : content;
        } catch (IOException | IllegalArgumentException | IllegalStateException e) {
            throw Refusal.invalid(subject + " is damaged: it cannot be unpacked.");
        }
    }

    private byte[] gunzipped(byte[] packed) throws IOException {
        int length = ByteBuffer.wrap(packed).order(LITTLE_ENDIAN).getInt(packed.length - Integer.BYTES);
        try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(packed))) {
            return exactly(in, Integer.toUnsignedLong(length));
        }
    }

    private byte[] exactly(InputStream in, long length) throws IOException {
        limits.ofFiles().checkDecodedBytes(length);
        unpackedBytes += length;
        limits.checkUnpacked((double) unpackedBytes);
        if (length < 0 || length > LONGEST_ARRAY) {
            throw Refusal.tooLarge("A file of the tileset is too large to be read in one piece.");
        }
        Memory.reserve(length, "Reading a tile");
        byte[] content = new byte[(int) length];
        if (in.readNBytes(content, 0, content.length) < length || in.read() >= 0) {
            throw new IOException("The size differs");
        }
        return content;
    }
}
