package dev.diorama.guard;

import org.jspecify.annotations.Nullable;

/** A request that cannot be served, with a message written for the person who sent it. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1L;
    private static final int LONGEST_QUOTE = 220;

    /** Why a request is refused, with the HTTP status that says so. */
    public enum Kind {
        UNPARSEABLE(400),
        FORBIDDEN(403),
        MISSING(404),
        CONFLICT(409),
        GONE(410),
        STALE(412),
        TOO_LARGE(413),
        INVALID(422),
        BUSY(429),
        UNAVAILABLE(503);

        private final int status;

        Kind(int status) {
            this.status = status;
        }

        public int status() {
            return status;
        }
    }

    /** The reasons that the service itself acts on. A message may quote a caller's text, so it never decides. */
    public enum Reason {
        /** What is unavailable will come back by itself. */
        TEMPORARY,
        SHORT_OF_MEMORY,
        DISK_FULL,
        DAMAGED_SCENE,
        DAMAGED_PAGE,
        /** An upload is empty, cut short or of no known kind, as it is when a client sends a file as text. */
        GARBLED_UPLOAD,
        /** The message names the file of a tileset that is at fault. */
        IN_TILESET_FILE
    }

    private final Kind kind;
    private final @Nullable Reason reason;
    private final String detail;
    private final @Nullable String pointer;

    public Refusal(Kind kind, String detail) {
        this(kind, null, detail, null);
    }

    private Refusal(Kind kind, @Nullable Reason reason, String detail, @Nullable String pointer) {
        super(detail, null, false, false);
        this.kind = kind;
        this.reason = reason;
        this.detail = detail;
        this.pointer = pointer;
    }

    public static Refusal unparseable(String detail) {
        return new Refusal(Kind.UNPARSEABLE, detail);
    }

    public static Refusal invalid(String detail) {
        return new Refusal(Kind.INVALID, detail);
    }

    public static Refusal missing(String detail) {
        return new Refusal(Kind.MISSING, detail);
    }

    public static Refusal conflict(String detail) {
        return new Refusal(Kind.CONFLICT, detail);
    }

    public static Refusal tooLarge(String detail) {
        return new Refusal(Kind.TOO_LARGE, detail);
    }

    public static Refusal busy(String detail) {
        return new Refusal(Kind.BUSY, detail);
    }

    public static Refusal unavailable(String detail) {
        return new Refusal(Kind.UNAVAILABLE, detail);
    }

    /** For a cause that passes by itself, such as a restart of the database; not for a missing library or damage. */
    public static Refusal unavailableForNow(String detail) {
        return unavailable(detail).because(Reason.TEMPORARY);
    }

    public static Refusal garbled(String detail) {
        return invalid(detail).because(Reason.GARBLED_UPLOAD);
    }

    /** Quotes a caller's text for a message, cut short so that an error never echoes a whole body. */
    public static String quote(String text) {
        if (text.codePointCount(0, text.length()) <= LONGEST_QUOTE) {
            return "'" + text + "'";
        }
        return "'" + text.substring(0, text.offsetByCodePoints(0, LONGEST_QUOTE)) + "…'";
    }

    /** Puts {@code prefix} before the JSON Pointer, so that each layer adds the part of the path that it knows. */
    public Refusal at(String prefix) {
        return new Refusal(kind, reason, detail, pointer == null ? prefix : prefix + pointer);
    }

    /** Starts the message with what it is about, such as {@code Node 'crate'}. */
    public Refusal about(String subject) {
        return new Refusal(kind, reason, subject + ": " + detail, pointer);
    }

    /** The same refusal in other words, and with no pointer. */
    public Refusal saying(String words) {
        return new Refusal(kind, reason, words, null);
    }

    public Refusal withoutPointer() {
        return saying(detail);
    }

    public Refusal because(Reason given) {
        return new Refusal(kind, given, detail, pointer);
    }

    public boolean is(Reason asked) {
        return reason == asked;
    }

    public Kind kind() {
        return kind;
    }

    public String detail() {
        return detail;
    }

    /** A JSON Pointer into the request's body, if the cause lies there. */
    public @Nullable String pointer() {
        return pointer;
    }
}
