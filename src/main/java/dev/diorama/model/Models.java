package dev.diorama.model;

import dev.diorama.guard.Implementations;
import dev.diorama.guard.Limits;
import dev.diorama.guard.Refusal;
import dev.diorama.material.environment.HdrFile;
import dev.diorama.material.image.Images;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads a model file of any format, told from its bytes. The same bytes always give the same model. */
public final class Models {
    /** From the highest rank down. */
    private static final List<ModelReader> READERS = Implementations.of(ModelReader.class).stream()
            .sorted(Comparator.comparingInt(reader -> -reader.format().rank()))
            .toList();

    /** A format that came later must not take a stored file or zip for its own. */
    private static final Set<String> OF_FIRST_EDITION = Set.of("glb", "gltf", "fbx", "dae", "obj", "3mf", "ply", "stl");

    /** For messages. */
    public static final String FORMATS = formats().stream()
            .map(ModelFormat::title)
            .collect(Collectors.joining(", "))
            .replaceFirst(", (?=[^,]*$)", " or ");

    /** Ample for telling the formats of text apart. */
    private static final int TELLING_BYTES = 1 << 20;

    private Models() {}

    public static List<ModelFormat> formats() {
        return READERS.stream().map(ModelReader::format).toList();
    }

    /** Also true for a format that is known but not read, which {@link #read} refuses by its name. */
    public static boolean recognises(byte[] bytes) {
        return canRead(bytes) || UnreadFormat.of(bytes).isPresent();
    }

    /** Whether the file is in a format that is read. */
    public static boolean canRead(byte[] bytes) {
        return Zip.recognises(bytes) || readerOf(bytes, Edition.NEWEST) != null;
    }

    /** Refuses a damaged or unsupported file as invalid, and one past the limits as too large. */
    public static Model read(byte[] bytes, Limits limits) {
        return read(bytes, SideFiles.NONE, limits);
    }

    /** With the files beside it. A zip has its own instead. */
    public static Model read(byte[] bytes, SideFiles files, Limits limits) {
        return read(bytes, files, limits, Edition.NEWEST);
    }

    public static Model read(byte[] bytes, SideFiles files, Limits limits, Edition edition) {
        limits.checkUploadBytes(bytes.length);
        try (ImageProofs proofs = new ImageProofs()) {
            Model model = readAny(bytes, files, new Loading(limits, edition, proofs));
            proofs.await();
            return model;
        }
    }

    private static Model readAny(byte[] bytes, SideFiles files, Loading loading) {
        if (!Zip.recognises(bytes)) {
            return read(bytes, new StandIns(files, loading), loading);
        }
        Zip zip = new Zip(bytes, loading);
        String entry = loading.edition() == Edition.FIRST ? null : ChosenEntry.in(bytes, zip.paths());
        return entry != null
                ? readEntry(zip, entry, loading)
                : readWhole(zip, loading).orElseGet(() -> readEntry(zip, choose(zip, loading), loading));
    }

    /** Reads one of a zip's files as the zip's model. */
    public static Model readEntry(Zip zip, String path, Loading loading) {
        byte[] file = zip.read(path);
        try {
            return readInner(file, zip.beside(path), loading);
        } catch (Refusal refusal) {
            throw refusal.about("In " + Refusal.quote(path));
        }
    }

    /** Reads a model that another one names, within the limits of the loading that is under way. */
    public static Model readPart(String path, byte[] file, SideFiles files, Loading loading) {
        return loading.inPart(path, () -> readInner(file, files, loading));
    }

    private static Model readInner(byte[] file, SideFiles files, Loading loading) {
        return Zip.recognises(file)
                ? readWhole(new Zip(file, loading), loading)
                        .orElseThrow(() -> Refusal.invalid("A zip within a zip is read only if it is a 3MF."))
                : read(file, new StandIns(files, loading), loading);
    }

    private static Model read(byte[] bytes, SideFiles files, Loading loading) {
        ModelReader reader = readerOf(bytes, loading.edition());
        if (reader == null) {
            throw UnreadFormat.of(bytes)
                    .map(UnreadFormat::refusal)
                    .orElseGet(() -> Refusal.garbled(
                            bytes.length == 0
                                    ? "The file is empty."
                                    : "The file is not a " + FORMATS + " model, nor a zip of one."));
        }
        return reader.read(bytes, files, loading);
    }

    private static Optional<Model> readWhole(Zip zip, Loading loading) {
        return readers(loading.edition()).stream()
                .map(reader -> reader.readZip(zip, loading))
                .filter(Objects::nonNull)
                .findFirst();
    }

    private static List<ModelReader> readers(Edition edition) {
        return READERS.stream()
                .filter(reader -> edition != Edition.FIRST
                        || OF_FIRST_EDITION.contains(reader.format().extension()))
                .toList();
    }

    private static @Nullable ModelReader readerOf(byte[] bytes, Edition edition) {
        byte[] text = Text.withoutMark(Arrays.copyOf(bytes, Math.min(bytes.length, TELLING_BYTES)));
        ModelReader surest = null;
        ModelReader.Claim best = null;
        for (ModelReader reader : readers(edition)) {
            ModelReader.Claim claim = reader.claim(bytes, text);
            if (claim != null && (best == null || claim.compareTo(best) < 0)) {
                surest = reader;
                best = claim;
            }
        }
        // A file of the first edition was taken for a model once, whatever else it has come to look like.
        boolean couldBeOther =
                edition != Edition.FIRST && best != null && best.compareTo(ModelReader.Claim.EXACT_LENGTH) > 0;
        return couldBeOther
                        && (Images.recognises(bytes)
                                || HdrFile.recognises(bytes)
                                || UnreadFormat.of(bytes).isPresent())
                ? null
                : surest;
    }

    /** Of the format that a file's name stands for, in any letter case; 0 for none. */
    private static int rankOf(String name, List<ModelReader> readers) {
        return readers.stream()
                .map(ModelReader::format)
                .filter(format -> name.toLowerCase(Locale.ROOT).endsWith("." + format.extension()))
                .mapToInt(ModelFormat::rank)
                .max()
                .orElse(0);
    }

    /** Downloads often hold one model in several formats: the richest is taken, and of those the one nearest the top. */
    private static String choose(Zip zip, Loading loading) {
        List<ModelReader> readers = readers(loading.edition());
        List<String> models = zip.paths().stream()
                .filter(path -> rankOf(path, readers) > 0)
                .sorted(Comparator.comparingInt((String path) -> -rankOf(path, readers))
                        .thenComparingLong(
                                path -> path.chars().filter(c -> c == '/').count()))
                .toList();
        if (models.isEmpty()) {
            throw zip.paths().stream()
                    .flatMap(path -> UnreadFormat.named(path).stream()
                            .map(format -> format.refusal().about("In " + Refusal.quote(path))))
                    .findFirst()
                    .orElseGet(() -> Refusal.invalid("The zip holds no " + FORMATS + " file."));
        }
        if (models.size() > 1) {
            loading.warn(
                    "The zip holds " + models.size() + " models; only " + Refusal.quote(models.get(0)) + " is shown.");
        }
        return models.get(0);
    }
}
