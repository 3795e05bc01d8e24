package dev.diorama.render.label;

import java.awt.Font;
import java.awt.font.FontRenderContext;
import java.awt.font.LineBreakMeasurer;
import java.awt.font.TextAttribute;
import java.awt.font.TextLayout;
import java.text.AttributedString;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Shapes and wraps text with the machine's fonts. Java falls back from font to font as fontconfig orders them. */
final class Typesetter {
    private static final FontRenderContext SMOOTH = new FontRenderContext(null, true, true);

    /** Java cannot draw colour fonts, and where one comes first it would leave a gap. */
    private static final List<String> OUTLINE_EMOJI_FONTS = List.of("Noto Emoji", "Symbola");

    private static final Pattern EMOJI = Pattern.compile("[\\x{2300}-\\x{2BFF}\\x{1F000}-\\x{1FAFF}]");

    /** Variation selectors and skin tones, which would show as boxes. */
    private static final Pattern UNDRAWN = Pattern.compile("[\\x{FE0E}\\x{FE0F}\\x{1F3FB}-\\x{1F3FF}]");

    private final Font font;
    private final List<Font> emojiFonts;

    Typesetter(int size) {
        font = new Font(Font.SANS_SERIF, Font.PLAIN, size);
        emojiFonts = OUTLINE_EMOJI_FONTS.stream()
                .map(name -> new Font(name, Font.PLAIN, size))
                .filter(found -> OUTLINE_EMOJI_FONTS.contains(found.getFamily()))
                .toList();
        // Where fonts are missing, it is this that fails.
        lines("x", size);
    }

    List<TextLayout> lines(String text, float widest) {
        List<TextLayout> lines = new ArrayList<>();
        for (String line : UNDRAWN.matcher(text).replaceAll("").lines().toList()) {
            LineBreakMeasurer wrapping = new LineBreakMeasurer(styled(line).getIterator(), SMOOTH);
            for (TextLayout next = wrapping.nextLayout(widest); next != null; next = wrapping.nextLayout(widest)) {
                lines.add(next);
            }
        }
        return lines;
    }

    private AttributedString styled(String line) {
        String plain = line.isEmpty() ? " " : line.replaceAll("\\p{Cc}", " ");
        AttributedString styled = new AttributedString(plain, Map.of(TextAttribute.FONT, font));
        EMOJI.matcher(plain)
                .results()
                .forEach(emoji -> emojiFonts.stream()
                        .filter(candidate -> candidate.canDisplayUpTo(emoji.group()) < 0)
                        .findFirst()
                        .ifPresent(
                                chosen -> styled.addAttribute(TextAttribute.FONT, chosen, emoji.start(), emoji.end())));
        return styled;
    }
}
