package dev.diorama.model.fbx.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.diorama.guard.Refusal;
import dev.diorama.model.Loading;
import dev.diorama.model.Text;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Parses ASCII FBX: {@code Name: value, value { records }}, where an array is {@code *3 { a: 1,2,3 }}. */
final class TextFbx {
    private static final int END = -1;
    private static final int SEARCHED = 16 << 10;
    private static final int LONGEST_NUMBER = 400;

    /** As the C libraries print infinity and NaN. */
    private static final Pattern NOT_FINITE = Pattern.compile("(?i)[-+]?(\\d\\.#|inf|ind|[qs]?nan).*");

    private static final Pattern VERSION = Pattern.compile("FBXVersion:\\s*(\\d{4})");
    private static final Pattern VERSION_COMMENT = Pattern.compile("; FBX (\\d)\\.(\\d)");

    private final byte[] text;
    private final Loading loading;
    private int at;

    TextFbx(byte[] text, Loading loading) {
        this.text = text;
        this.loading = loading;
    }

    /** As the header or the opening comment gives it; 0 if neither does. */
    int version() {
        String start = Text.start(text, SEARCHED);
        Matcher header = VERSION.matcher(start);
        Matcher comment = VERSION_COMMENT.matcher(start);
        return header.find()
                ? Integer.parseInt(header.group(1))
                : comment.lookingAt() ? 100 * Integer.parseInt(comment.group(1) + comment.group(2)) : 0;
    }

    FbxRecord parse() {
        return new FbxRecord("", List.of(), records(0));
    }

    private List<FbxRecord> records(int depth) {
        if (depth > FbxRecord.DEEPEST) {
            throw damaged("nests more than " + FbxRecord.DEEPEST + " deep");
        }
        List<FbxRecord> records = new ArrayList<>();
        while (peek() != (depth == 0 ? END : '}')) {
            String name = word();
            expect(':');
            loading.reserve(FbxRecord.BYTES + (long) name.length());
            List<Object> values = skip('*') ? List.of(array(name)) : values();
            records.add(new FbxRecord(name, values, skip('{') ? records(depth + 1) : List.of()));
        }
        skip('}');
        return records;
    }

    private List<Object> values() {
        List<Object> values = new ArrayList<>();
        skip(',');
        while (peek() == '"' || startsWord()) {
            loading.reserve(FbxRecord.BYTES_PER_VALUE);
            if (skip('"')) {
                values.add(string());
            } else {
                int start = at;
                String word = word();
                if (peek() == ':') {
                    at = start;
                    break;
                }
                values.add(scalar(word, start));
            }
            if (!skip(',')) {
                break;
            }
        }
        return values;
    }

    private Object scalar(String word, int start) {
        if (Character.isLetter(word.charAt(0)) && !NOT_FINITE.matcher(word).matches()) {
            return ByteBuffer.wrap(text, start, word.length());
        }
        if (isWhole(word)) {
            try {
                return Long.valueOf(word);
            } catch (NumberFormatException e) {
                return number(word);
            }
        }
        return number(word);
    }

    private ByteBuffer string() {
        int start = at;
        while (at < text.length && text[at] != '"') {
            at++;
        }
        ByteBuffer string = ByteBuffer.wrap(text, start, at - start);
        expect('"');
        return string;
    }

    private FbxRecord.Numbers array(String name) {
        double declared = number(word());
        if (!(declared >= 0 && declared <= text.length - at)) {
            throw damaged("declares more numbers than the file holds");
        }
        loading.reserve(Double.BYTES * (long) declared);
        double[] numbers = new double[(int) declared];
        expect('{');
        if (skip('a')) {
            expect(':');
        }
        // These floats are written as the integers that have their bits.
        boolean bits = name.equals("KeyAttrDataFloat");
        int count = 0;
        skip(',');
        while (!skip('}')) {
            String word = word();
            if (count == numbers.length) {
                throw damaged("has more numbers than " + Refusal.quote(name) + " declares");
            }
            double number = number(word);
            numbers[count++] = bits && isWhole(word) ? Float.intBitsToFloat((int) (long) number) : number;
            skip(',');
        }
        if (count < numbers.length) {
            throw damaged("has fewer numbers than " + Refusal.quote(name) + " declares");
        }
        return () -> numbers;
    }

    private static boolean isWhole(String word) {
        return word.chars().allMatch(c -> c == '-' || (c >= '0' && c <= '9'));
    }

    private double number(String word) {
        try {
            if (word.length() <= LONGEST_NUMBER) {
                return Double.parseDouble(word);
            }
        } catch (NumberFormatException e) {
            if (NOT_FINITE.matcher(word).matches()) {
                return Double.NaN;
            }
        }
        throw damaged("has " + Refusal.quote(word) + " where a number belongs");
    }

    private String word() {
        if (!startsWord()) {
            throw unexpected("a name or a number");
        }
        int start = at;
        while (at < text.length && isInWord(text[at] & 0xFF)) {
            at++;
        }
        return new String(text, start, at - start, ISO_8859_1);
    }

    private boolean startsWord() {
        return isInWord(peek());
    }

    private static boolean isInWord(int c) {
        return c > ' ' && c != ',' && c != ':' && c != '{' && c != '}' && c != '"' && c != ';';
    }

    private void expect(char c) {
        if (!skip(c)) {
            throw unexpected("'" + c + "'");
        }
    }

    private boolean skip(char c) {
        boolean found = peek() == c;
        at += found ? 1 : 0;
        return found;
    }

    /** The next character after blanks and comments. */
    private int peek() {
        for (boolean comment = false; at < text.length; at++) {
            int c = text[at] & 0xFF;
            comment = c == ';' || (comment && c != '\n' && c != '\r');
            if (!comment && c > ' ') {
                return c;
            }
        }
        return END;
    }

    private Refusal unexpected(String wanted) {
        return peek() == END ? FbxRecord.damaged("it is cut short") : damaged("lacks " + wanted);
    }

    private Refusal damaged(String cause) {
        int line = 1;
        for (int i = 0; i < at; i++) {
            line += text[i] == '\n' ? 1 : 0;
        }
        return FbxRecord.damaged("line " + line + " " + cause);
    }
}
