package dev.diorama.model;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.diorama.guard.Limits;
import dev.diorama.guard.Refusal;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;

/**
 * Reads a text format's words and numbers straight from its bytes. Lines may end in LF, CRLF or CR, a word that starts
 * with # starts a comment, and a backslash at the end of a line joins the next one. Words and names come as
 * bytes, a character each.
 */
public final class Words {
    /** A longer word is no number or name, and is cut for messages. */
    private static final int LONGEST_WORD = 4096;

    private static final long LARGEST_EXACT = 1L << 53;
    private static final double[] POWERS_OF_TEN =
            DoubleStream.iterate(1, power -> 10 * power).limit(23).toArray();
    private static final Pattern DECIMAL = Pattern.compile("[-+]?(\\d++\\.?\\d*+|\\.\\d++)([eE][-+]?\\d++)?");
    private static final Pattern NOT_FINITE = Pattern.compile("(?i)[-+]?(nan|inf|1\\.#).*");

    private final byte[] text;
    private final String subject;
    private final boolean joinsAnywhere;
    private int at;

    /** {@code subject} starts a refusal, as in "The OBJ". */
    public Words(byte[] text, String subject) {
        this(text, subject, Edition.FIRST);
    }

    /** In the first edition a backslash joins lines only where a word would start, and an OBJ's groups depend on that. */
    public Words(byte[] text, String subject, Edition edition) {
        this.text = text;
        this.subject = subject;
        joinsAnywhere = edition != Edition.FIRST;
    }

    public boolean isAtEnd() {
        return at >= text.length;
    }

    public int position() {
        return at;
    }

    /** Whether another word follows on this line. */
    public boolean hasWord() {
        while (at < text.length) {
            byte c = text[at];
            if (joinsLines(at)) {
                skipLine();
            } else if (!isBlank(c) || isLineEnd(c)) {
                return !isLineEnd(c) && c != '#';
            } else {
                at++;
            }
        }
        return false;
    }

    /** Moves to the next word, on whatever line; false at the end of the text. */
    public boolean findWord() {
        while (!hasWord()) {
            if (at >= text.length) {
                return false;
            }
            skipLine();
        }
        return true;
    }

    /** Moves to the start of the next line. */
    public void skipLine() {
        while (at < text.length && !isLineEnd(text[at])) {
            at++;
        }
        if (at + 1 < text.length && text[at] == '\r' && text[at + 1] == '\n') {
            at++;
        }
        at = Math.min(at + 1, text.length);
    }

    /** Takes the next word if it is this one, given in lower case, in any case. */
    public boolean take(String keyword) {
        return hasWord() && takeHere(keyword);
    }

    /** Takes a comment's first word, with its #, as {@link #take} does a word. */
    public boolean takeComment(String keyword) {
        return !hasWord() && takeHere(keyword);
    }

    private boolean takeHere(String keyword) {
        int end = at + keyword.length();
        if (end > text.length || !endsWord(end)) {
            return false;
        }
        for (int i = 0; i < keyword.length(); i++) {
            byte c = text[at + i];
            if ((c >= 'A' && c <= 'Z' ? c + 'a' - 'A' : c) != keyword.charAt(i)) {
                return false;
            }
        }
        at = end;
        return true;
    }

    /** Takes a character that follows at once. */
    public boolean take(char mark) {
        boolean follows = at < text.length && text[at] == mark;
        at += follows ? 1 : 0;
        return follows;
    }

    /** Takes characters that follow at once, if they all do. */
    public boolean takeMark(String mark) {
        for (int i = 0; i < mark.length(); i++) {
            if (at + i >= text.length || text[at + i] != mark.charAt(i)) {
                return false;
            }
        }
        at += mark.length();
        return true;
    }

    public boolean isInWord() {
        return at < text.length && !isBlank(text[at]) && text[at] != '#' && text[at] != '\\';
    }

    /** The next word on this line; empty if there is none. */
    public String word() {
        int start = hasWord() ? at : -1;
        while (start >= 0 && !endsWord(at)) {
            at++;
        }
        return start < 0 ? "" : between(start, at);
    }

    /** The next word on this line, in lower case. */
    public String keyword() {
        return word().toLowerCase(Locale.ROOT);
    }

    /** As {@link #rest}, and the lines that are joined to it. */
    public String statement() {
        StringBuilder joined = new StringBuilder(rest());
        while (joinsAnywhere
                && !joined.isEmpty()
                && joined.charAt(joined.length() - 1) == '\\'
                && endsInJoin()
                && joined.length() < LONGEST_WORD) {
            skipLine();
            joined.replace(
                            0,
                            joined.length(),
                            joined.substring(0, joined.length() - 1).trim())
                    .append(' ')
                    .append(rest());
        }
        return joined.toString().trim();
    }

    /** At a line's end. After a high byte, a backslash may be the second half of a character, as in Shift JIS. */
    private boolean endsInJoin() {
        int last = at - 1;
        while (last > 0 && isBlank(text[last])) {
            last--;
        }
        return at < text.length && last > 0 && text[last - 1] >= 0;
    }

    /** What is left of this line, without blanks at its ends. A # is part of it, since names may hold one. */
    public String rest() {
        int start = at;
        while (at < text.length && !isLineEnd(text[at])) {
            at++;
        }
        return between(start, at).trim();
    }

    /** A whole number, which need not end its word. */
    public int integer() {
        int start = at;
        boolean negative = takeSign();
        int digits = at;
        long value = 0;
        while (isAtDigit() && value <= Integer.MAX_VALUE) {
            value = 10 * value + (text[at++] - '0');
        }
        if (at == digits || value > Integer.MAX_VALUE) {
            at = start;
            throw unexpected("an index");
        }
        return (int) (negative ? -value : value);
    }

    /** The next word on this line as a number, which may have a decimal comma. NaN and infinity read as NaN. */
    public double number() {
        if (!hasWord()) {
            throw unexpected("a number");
        }
        int start = at;
        boolean negative = takeSign();
        int first = at;
        long digits = appendDigits(0);
        int count = at - first;
        int exponent = 0;
        if (take('.')) {
            first = at;
            digits = appendDigits(digits);
            exponent = first - at;
            count -= exponent;
        }
        if (take('e') || take('E')) {
            boolean down = takeSign();
            first = at;
            long power = appendDigits(0);
            count = at == first || power > 999 ? 0 : count;
            exponent += (int) (down ? -power : power);
        }
        if (count == 0 || digits >= LARGEST_EXACT || Math.abs(exponent) >= POWERS_OF_TEN.length || !endsWord(at)) {
            at = start;
            return unusualNumber();
        }
        // Both factors are exact doubles, so the result is rounded once, as a full parser's is.
        double value =
                exponent < 0 ? (double) digits / POWERS_OF_TEN[-exponent] : (double) digits * POWERS_OF_TEN[exponent];
        return negative ? -value : value;
    }

    /** A number that a position can have. */
    public double coordinate() {
        double value = number();
        if (!Limits.isUsable(value)) {
            throw damaged("has a coordinate that is not a finite number within ±1e30");
        }
        return value;
    }

    public Refusal unexpected(String expected) {
        int start = at;
        String found = word();
        at = start;
        return damaged(
                found.isEmpty()
                        ? "ends where " + expected + " should follow"
                        : "has " + Refusal.quote(Name.decode(found).text()) + " where " + expected + " should be");
    }

    /** {@code fault} continues a sentence that has the current line as its subject. */
    public Refusal damaged(String fault) {
        int line = 1;
        for (int i = 0; i < Math.min(at, text.length - 1); i++) {
            line += text[i] == '\n' || (text[i] == '\r' && text[i + 1] != '\n') ? 1 : 0;
        }
        return Refusal.invalid(subject + " is damaged: line " + line + " " + fault + ".");
    }

    private double unusualNumber() {
        int start = at;
        String word = word().replace(',', '.');
        if (word.indexOf('#') > 0 && !NOT_FINITE.matcher(word).matches()) {
            at = start + word.indexOf('#');
            word = word.substring(0, word.indexOf('#'));
        }
        if (DECIMAL.matcher(word).matches()) {
            return Double.parseDouble(word);
        }
        if (NOT_FINITE.matcher(word).matches()) {
            return Double.NaN;
        }
        at = start;
        throw unexpected("a number");
    }

    /** It stops growing once it is no longer exact. */
    private long appendDigits(long before) {
        long value = before;
        for (; isAtDigit(); at++) {
            value = value < LARGEST_EXACT ? 10 * value + (text[at] - '0') : value;
        }
        return value;
    }

    private boolean takeSign() {
        return !take('+') && take('-');
    }

    private boolean isAtDigit() {
        return at < text.length && text[at] >= '0' && text[at] <= '9';
    }

    private String between(int start, int end) {
        return new String(text, start, Math.min(end - start, LONGEST_WORD), ISO_8859_1);
    }

    private boolean endsWord(int place) {
        return place >= text.length || isBlank(text[place]) || (joinsAnywhere && joinsLines(place));
    }

    private boolean joinsLines(int place) {
        if (text[place] != '\\') {
            return false;
        }
        int next = place + 1;
        while (joinsAnywhere && next < text.length && (text[next] == ' ' || text[next] == '\t')) {
            next++;
        }
        return next < text.length && isLineEnd(text[next]);
    }

    private static boolean isBlank(byte c) {
        return c >= 0 && c <= ' ';
    }

    private static boolean isLineEnd(byte c) {
        return c == '\n' || c == '\r';
    }
}
