package dev.diorama.model;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntConsumer;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;

/** Damages files, the same way for the same seed. */
public final class Mutations {
    private static final Pattern NUMBER = Pattern.compile("\\d+");
    private static final List<String> LARGE =
            List.of("-1", "0", "255", "65536", "99999999", "2147483647", "4294967296", "1e38", "1e999", "nan");
    private static final int[] LARGE_WORDS = {-1, 0, 0x7FFFFFFF, 0x80000000, 0x00FFFFFF, 0x7FC00000, 70_000};

    private final Random random;

    public Mutations(long seed) {
        random = new Random(seed);
    }

    /** A zip is mostly damaged within one of its files, since its checksums would stop all else at the door. */
    public byte[] of(byte[] file) {
        if (file[0] == 'P' && file[1] == 'K' && random.nextInt(4) > 0) {
            return within(file);
        }
        byte[] copy = file.clone();
        int at = random.nextInt(file.length - Integer.BYTES);
        switch (random.nextInt(5)) {
            case 0 -> copy = Arrays.copyOf(file, at);
            case 1 -> copy[at] ^= (byte) (1 << random.nextInt(8));
            case 2 -> random.ints(3, file.length / 2, file.length).forEach(flipped(copy));
            case 3 ->
                ByteBuffer.wrap(copy)
                        .order(ByteOrder.LITTLE_ENDIAN)
                        .putInt(at, LARGE_WORDS[random.nextInt(LARGE_WORDS.length)]);
            default -> copy = withANumberInflated(file);
        }
        return copy;
    }

    private IntConsumer flipped(byte[] bytes) {
        return at -> bytes[at] = (byte) random.nextInt();
    }

    private byte[] withANumberInflated(byte[] file) {
        String text = new String(file, ISO_8859_1);
        List<MatchResult> numbers = NUMBER.matcher(text).results().toList();
        if (numbers.isEmpty()) {
            return file;
        }
        MatchResult number = numbers.get(random.nextInt(numbers.size()));
        byte[] inflated = (text.substring(0, number.start())
                        + LARGE.get(random.nextInt(LARGE.size()))
                        + text.substring(number.end()))
                .getBytes(ISO_8859_1);
        if (text.startsWith("glTF")) {
            ByteBuffer glb = ByteBuffer.wrap(inflated).order(ByteOrder.LITTLE_ENDIAN);
            glb.putInt(8, inflated.length).putInt(12, glb.getInt(12) + inflated.length - file.length);
        }
        return inflated;
    }

    private byte[] within(byte[] zip) {
        List<Map.Entry<String, byte[]>> files = new ArrayList<>();
        try (ZipInputStream input = new ZipInputStream(new ByteArrayInputStream(zip))) {
            for (ZipEntry entry = input.getNextEntry(); entry != null; entry = input.getNextEntry()) {
                files.add(Map.entry(entry.getName(), input.readAllBytes()));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        TestZip again = new TestZip();
        files.forEach(file -> again.with(file.getKey(), file.getValue()));
        Map.Entry<String, byte[]> chosen = files.get(random.nextInt(files.size()));
        return again.with(chosen.getKey(), of(chosen.getValue())).bytes();
    }
}
