package dev.diorama;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;
import org.springframework.boot.context.event.ApplicationEnvironmentPreparedEvent;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.boot.context.properties.source.ConfigurationPropertySource;
import org.springframework.context.ApplicationListener;
import org.springframework.core.env.EnumerablePropertySource;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.PropertySource;
import org.springframework.core.env.SystemEnvironmentPropertySource;

/**
 * Finds a name that is nearly a setting's, wherever Spring reads settings. The environment also holds other programs'
 * names, so a name that is merely unknown passes.
 */
final class NearMisses implements ApplicationListener<ApplicationEnvironmentPreparedEvent> {
    private static final Pattern BETWEEN_WORDS = Pattern.compile("[^a-z0-9]+");

    private final Consumer<String> refusal;

    NearMisses(Consumer<String> refusal) {
        this.refusal = refusal;
    }

    @Override
    public void onApplicationEvent(ApplicationEnvironmentPreparedEvent event) {
        List<String> complaints = event.getEnvironment().getPropertySources().stream()
                .flatMap(NearMisses::in)
                .toList();
        if (!complaints.isEmpty()) {
            refusal.accept(String.join("\n", complaints));
        }
    }

    /** A complaint never repeats a value, which may be a secret. */
    static Stream<String> in(PropertySource<?> source) {
        if (!(source instanceof EnumerablePropertySource<?> listed)) {
            return Stream.empty();
        }
        List<String> settings = Stream.concat(
                        SettingNames.known(),
                        Stream.of("url", "username", "password").map(name -> "spring.datasource." + name))
                .toList();
        boolean isEnvironment = source instanceof SystemEnvironmentPropertySource;
        return Stream.of(listed.getPropertyNames())
                .sorted()
                .flatMap(name -> meant(name, source, settings)
                        .map(setting -> isEnvironment
                                ? "Unknown setting " + name + " in the environment. Did you mean "
                                        + String.join("_", words(setting)).toUpperCase(Locale.ROOT)
                                        + "? If not, unset it."
                                : "Unknown setting " + name + ". Did you mean " + setting + "?")
                        .stream());
    }

    private static Optional<String> meant(String name, PropertySource<?> source, List<String> settings) {
        return settings.stream()
                .filter(setting -> isNear(words(name), words(setting)))
                .min(Comparator.comparingInt(setting -> slips(words(name), words(setting))))
                .filter(nearest -> settings.stream().noneMatch(setting -> sets(name, source, setting)));
    }

    private static boolean isNear(List<String> name, List<String> setting) {
        // A list's index, or a variable of the user's own such as MY_DIORAMA_TOKEN.
        if (name.size() > setting.size() && Collections.indexOfSubList(name, setting) >= 0) {
            return false;
        }
        // SERVER_HOST and SERVER_ROOT are two slips from SERVER_PORT.
        int mostSlips = setting.get(0).equals("server") ? 1 : 2;
        return slips(name, setting) <= mostSlips || isReordered(name, setting) || lacksGroup(name, setting);
    }

    /** As in DIORAMA_TOKEN_READ. */
    private static boolean isReordered(List<String> name, List<String> setting) {
        return name.size() == setting.size() && name.containsAll(setting);
    }

    /** As in DIORAMA_UPLOAD_SIZE. A single word, as in DIORAMA_RESULTS, could mean anything. */
    private static boolean lacksGroup(List<String> name, List<String> setting) {
        return setting.size() > 3
                && String.join("", name).equals(setting.get(0) + String.join("", setting.subList(2, setting.size())));
    }

    private static int slips(List<String> name, List<String> setting) {
        return new DamerauLevenshteinDistance().apply(String.join("", name), String.join("", setting));
    }

    /** Spring is asked, since it takes DIORAMA_DATA_DIR and DIORAMA_DATADIR, but no mixture of the two styles. */
    private static boolean sets(String name, PropertySource<?> source, String setting) {
        Map<String, Object> alone = Map.of(name.replaceFirst("(?:_\\d+_?|\\[\\d+])$", ""), "");
        ConfigurationPropertySource bound = ConfigurationPropertySource.from(
                source instanceof SystemEnvironmentPropertySource
                        ? new SystemEnvironmentPropertySource(source.getName(), alone)
                        : new MapPropertySource(source.getName(), alone));
        return bound != null && bound.getConfigurationProperty(ConfigurationPropertyName.of(setting)) != null;
    }

    private static List<String> words(String name) {
        return Arrays.asList(BETWEEN_WORDS.split(name.toLowerCase(Locale.ROOT), 0));
    }
}
