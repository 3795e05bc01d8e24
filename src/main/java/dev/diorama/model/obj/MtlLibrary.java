package dev.diorama.model.obj;

import dev.diorama.guard.Refusal;
import dev.diorama.material.Material;
import dev.diorama.model.FileNames;
import dev.diorama.model.Loading;
import dev.diorama.model.Name;
import dev.diorama.model.SideFiles;
import dev.diorama.model.Text;
import dev.diorama.model.Words;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The materials of an OBJ and its MTL files. Each is made when it is first used, so unused textures cost nothing. Names
 * come as bytes, a character each.
 */
final class MtlLibrary {
    private static final int BYTES_PER_STATEMENT = 200;
    /** A {@code #} within a name starts none. */
    private static final Pattern COMMENT_AFTER_FILE = Pattern.compile("(?is)(?<=\\.mtl\"?)\\s+#.*");
    /** 3ds Max numbers its materials as in "Material #25". */
    private static final Pattern COMMENT_AFTER_NAME = Pattern.compile("(?s)\\s#(?!\\d).*");

    private static final Pattern BETWEEN_FILES = Pattern.compile("(?i)(?<=\\.mtl)\\s+");

    private final SideFiles files;
    private final Loading loading;
    private final MtlTextures textures;
    private final Set<String> named = new HashSet<>();
    private final List<Name> missing = new ArrayList<>();
    private final Set<byte[]> read = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Map<String, MtlMaterial> byBytes = new HashMap<>();
    private final Map<String, MtlMaterial> byText = new HashMap<>();
    private final Map<String, Optional<Material>> materials = new HashMap<>();
    private @Nullable MtlMaterial inline;

    MtlLibrary(SideFiles files, Loading loading) {
        this.files = files;
        this.loading = loading;
        textures = new MtlTextures(files, loading);
    }

    /** One statement may name several files, and a name may hold spaces. */
    void add(String names) {
        for (Name name : BETWEEN_FILES
                .splitAsStream(
                        COMMENT_AFTER_FILE.matcher(names).replaceFirst("").replace("\"", ""))
                .filter(named::add)
                .map(Name::decode)
                .toList()) {
            loading.reserve(BYTES_PER_STATEMENT + 2L * name.bytes().length());
            byte[] file = files.find(name);
            if (file == null) {
                missing.add(name);
            } else {
                read(name, file);
            }
        }
    }

    /** Takes the rest of a statement in the OBJ itself, if it defines a material. */
    boolean readInline(String keyword, Words words) {
        if (keyword.equals("newmtl")) {
            inline = define(Name.decode(words.statement()), Name::decode);
            return true;
        }
        MtlMaterial material = inline;
        if (material == null) {
            return false;
        }
        forgivingly(() -> material.readStatement(keyword, words));
        return true;
    }

    /** Once the OBJ is read: takes the only MTL for one that is missing or was never named, and warns of the rest. */
    void complete(Set<String> used) {
        boolean wanted =
                (named.isEmpty() || !missing.isEmpty()) && used.stream().anyMatch(name -> definition(name) == null);
        Name only = wanted ? files.onlyMtl() : null;
        byte[] file = only == null ? null : files.find(only);
        if (only != null && file != null && !read.contains(file)) {
            loading.warn((missing.isEmpty()
                            ? "The OBJ names no material file"
                            : "The material file "
                                    + Refusal.quote(missing.remove(0).text()) + " is not part of the upload")
                    + "; " + Refusal.quote(FileNames.tidy(only.text())) + " is taken for it.");
            forgivingly(() -> read(only, file));
        }
        missing.forEach(name -> loading.warn("The material file " + Refusal.quote(name.text())
                + " is not part of the upload; zip it with the OBJ."));
    }

    @Nullable
    Material find(@Nullable String name) {
        return name == null
                ? null
                : materials.computeIfAbsent(name, this::build).orElse(null);
    }

    private Optional<Material> build(String name) {
        MtlMaterial definition = definition(name);
        if (definition == null && missing.isEmpty() && !name.equals("(null)")) {
            loading.warn("The material " + Refusal.quote(Name.decode(name).text()) + " is in no material file.");
        }
        return Optional.ofNullable(definition).map(found -> found.build(textures, loading));
    }

    private @Nullable MtlMaterial definition(String name) {
        MtlMaterial exact = byBytes.get(name);
        return exact != null
                ? exact
                : byBytes.getOrDefault(
                        uncommented(name),
                        byText.get(uncommented(Name.decode(name).text())));
    }

    private MtlMaterial define(Name name, Function<String, Name> paths) {
        loading.reserve(BYTES_PER_STATEMENT);
        MtlMaterial material = new MtlMaterial(paths);
        byBytes.put(name.bytes(), material);
        byBytes.putIfAbsent(uncommented(name.bytes()), material);
        if (name.isLegible()) {
            byText.put(uncommented(name.text()), material);
        }
        return material;
    }

    private void read(Name path, byte[] file) {
        read.add(file);
        loading.count(file.length);
        byte[] text = Text.withoutMark(file);
        String subject = "The material file " + Refusal.quote(path.text());
        StringBuilder statements = new StringBuilder();
        for (Words words = new Words(text, subject); words.findWord(); words.skipLine()) {
            String statement = words.rest();
            loading.reserve(BYTES_PER_STATEMENT + 4L * statement.length());
            statements.append(statement).append('\n');
        }
        Charset encoding = Text.encodingOf(statements);
        MtlMaterial current = null;
        for (Words words = new Words(text, subject, loading.edition()); words.findWord(); words.skipLine()) {
            if (words.take("newmtl")) {
                current = define(
                        Name.decode(words.statement(), encoding), map -> path.sibling(Name.decode(map, encoding)));
            } else if (current != null) {
                current.readStatement(words.keyword(), words);
            }
        }
    }

    /** For statements that the OBJ can do without. */
    private void forgivingly(Runnable reading) {
        try {
            reading.run();
        } catch (Refusal refusal) {
            if (refusal.kind() != Refusal.Kind.INVALID) {
                throw refusal;
            }
            loading.warn(refusal.detail() + " That material is incomplete.");
        }
    }

    private static String uncommented(String name) {
        return COMMENT_AFTER_NAME.matcher(name).replaceFirst("").trim();
    }
}
