package dev.diorama;

import dev.diorama.service.runtime.Settings;
import dev.diorama.store.database.StoreSettings;
import dev.diorama.web.access.AccessSettings;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.springframework.boot.context.properties.bind.DataObjectPropertyName;

/** Finds a misspelt setting on the command line. Spring would pass over it, and start with no token or another store. */
final class SettingNames {
    private static final String OURS = "diorama.";
    private static final List<String> SPRINGS_WITH_NO_DOT = List.of("debug", "trace");
    private static final int MOST_SLIPS = 3;

    private SettingNames() {}

    /** What is wrong with the first unknown name. It never repeats a value, which may be a secret. */
    static Optional<String> complaint(String... args) {
        return Stream.of(args)
                .filter(argument -> argument.startsWith("--"))
                .map(argument -> argument.substring(2).split("[=\\[]", 2)[0])
                .filter(name -> name.startsWith(OURS) || (!name.contains(".") && !SPRINGS_WITH_NO_DOT.contains(name)))
                .filter(name -> known().noneMatch(known -> plain(known).equals(plain(name))))
                .findFirst()
                .map(name -> "Unknown setting --" + name + "." + suggestion(name) + " --help lists the usual ones.");
    }

    static Stream<String> known() {
        Stream<String> ours = Stream.of(Settings.class, StoreSettings.class, AccessSettings.class)
                .flatMap(type -> names(OURS, type));
        return Stream.concat(Stream.of("server.port", "server.address"), ours);
    }

    private static Stream<String> names(String prefix, Class<?> settings) {
        return Stream.of(settings.getRecordComponents()).flatMap(setting -> {
            String name = prefix + DataObjectPropertyName.toDashedForm(setting.getName());
            return setting.getType().isRecord() ? names(name + ".", setting.getType()) : Stream.of(name);
        });
    }

    private static String suggestion(String name) {
        ToIntFunction<String> slips = known -> plain(known).endsWith("." + plain(name.replace(OURS, "")))
                ? 0
                : LevenshteinDistance.getDefaultInstance().apply(plain(known), plain(name));
        return known().min(Comparator.comparingInt(slips))
                .filter(nearest -> slips.applyAsInt(nearest) <= MOST_SLIPS)
                .map(nearest -> " Did you mean --" + nearest + "?")
                .orElse("");
    }

    /** Spring takes {@code data-dir}, {@code data_dir} and {@code dataDir} alike. */
    private static String plain(String name) {
        return name.replace("-", "").replace("_", "").toLowerCase(Locale.ROOT);
    }
}
