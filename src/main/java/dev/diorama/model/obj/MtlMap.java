package dev.diorama.model.obj;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.diorama.material.Texture;
import dev.diorama.material.UvTransform;
import dev.diorama.material.image.AlphaMaps;
import dev.diorama.material.image.Image;
import dev.diorama.model.Name;
import dev.diorama.model.Words;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A texture statement of an MTL file. */
record MtlMap(Name file, UvTransform transform, boolean clamps, double strength, AlphaMaps.Channel channel) {
    /** A {@code #} within a name starts none. */
    private static final Pattern COMMENT = Pattern.compile("(?s)(?<=\\.[a-zA-Z]\\w{2,3}\"?)\\s++#.*");

    private static final Pattern OPTION = Pattern.compile(
            "(?i)\\G-(?:(o|s|t|mm|bm|boost|texres)((?:\\s++[-+]?[\\d.]++(?=\\s)){1,3})|(clamp|blendu|blendv|cc|imfchan|type|colorspace)\\s++(\\S++))\\s++");

    /** Options come first, and all the rest is the file's name. */
    static MtlMap of(String statement, Function<String, Name> paths) {
        double[] scale = {1, 1};
        double[] offset = {0, 0};
        double[] strength = {1};
        boolean clamps = false;
        AlphaMaps.Channel channel = AlphaMaps.Channel.EITHER;
        int end = 0;
        for (Matcher option = OPTION.matcher(statement); option.find(); end = option.end()) {
            switch (Objects.requireNonNullElse(option.group(1), option.group(3)).toLowerCase(Locale.ROOT)) {
                case "s" -> fill(scale, option.group(2));
                case "o" -> fill(offset, option.group(2));
                case "bm" -> fill(strength, option.group(2));
                case "clamp" -> clamps = option.group(4).equalsIgnoreCase("on");
                case "imfchan" -> channel = channel(option.group(4));
                default -> {}
            }
        }
        // The file's v runs up, and a mesh's down.
        UvTransform transform = new UvTransform(scale[0], scale[1], 0, offset[0], 1 - scale[1] - offset[1]);
        String file = COMMENT.matcher(statement.substring(end)).replaceFirst("").replace("\"", "");
        return new MtlMap(paths.apply(file), transform, clamps, strength[0], channel);
    }

    private static AlphaMaps.Channel channel(String letter) {
        return switch (letter.toLowerCase(Locale.ROOT)) {
            case "r" -> AlphaMaps.Channel.RED;
            case "g" -> AlphaMaps.Channel.GREEN;
            case "b" -> AlphaMaps.Channel.BLUE;
            case "m" -> AlphaMaps.Channel.ALPHA;
            case "l" -> AlphaMaps.Channel.LUMINANCE;
            default -> AlphaMaps.Channel.EITHER;
        };
    }

    Texture texture(Image image) {
        Texture.Wrap wrap = clamps ? Texture.Wrap.CLAMP : Texture.Wrap.REPEAT;
        return Texture.of(image, wrap, wrap, false).mappedBy(0, transform);
    }

    private static void fill(double[] values, String numbers) {
        Words words = new Words(numbers.getBytes(UTF_8), "A texture's option");
        for (int i = 0; i < values.length && words.hasWord(); i++) {
            values[i] = words.coordinate();
        }
    }
}
