package dev.diorama.cli;

import dev.diorama.guard.Refusal;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** Tells how a batch goes: a line for each picture on standard output, and all trouble on standard error. */
final class Progress {
    private final PrintWriter out;
    private final PrintWriter err;
    private final boolean quiet;
    private final long start = System.nanoTime();
    private int expected;
    private int finished;
    private int pictures;
    private int failures;

    Progress(PrintWriter out, PrintWriter err, boolean quiet) {
        this.out = out;
        this.err = err;
        this.quiet = quiet;
    }

    /** Names in files are anybody's text, and must not steer the terminal. */
    static String printable(String text) {
        return text.replaceAll("\\p{Cc}", "?");
    }

    static String reason(Throwable failure) {
        if (failure instanceof Refusal refusal) {
            return refusal.detail();
        } else if (failure instanceof NoSuchFileException) {
            return "There is no such file or folder.";
        } else if (failure instanceof AccessDeniedException denied) {
            return "Permission is denied for " + denied.getFile() + ".";
        } else if (failure instanceof FileAlreadyExistsException existing) {
            return existing.getFile() + " is a file, and not a folder.";
        } else if (failure instanceof OutOfMemoryError) {
            return "The model does not fit in memory. Raise the Java heap with -Xmx.";
        }
        return failure instanceof IOException ? String.valueOf(failure.getMessage()) : failure.toString();
    }

    synchronized void expect(int jobs) {
        expected = jobs;
    }

    synchronized void done(Job job, List<String> warnings) {
        pictures++;
        String line = step() + job.model().path() + " -> " + job.picture();
        if (!quiet) {
            out.println(printable(line));
        }
        warnings.forEach(
                warning -> err.println(printable("Warning: " + job.model().path() + ": " + warning)));
    }

    synchronized void failed(Job job, String reason) {
        err.print(step());
        failed(job.model().path(), reason);
    }

    synchronized void failed(Path file, String reason) {
        failures++;
        err.println(printable("Failed: " + file + ": " + reason));
    }

    /** Sums up, and returns whether all went well. */
    synchronized boolean finish() {
        if (!quiet) {
            out.printf(
                    Locale.ROOT,
                    "Made %d %s in %.1f s%s.%n",
                    pictures,
                    pictures == 1 ? "picture" : "pictures",
                    (System.nanoTime() - start) / 1e9,
                    failures == 0 ? "" : "; " + failures + " failed");
        }
        return failures == 0;
    }

    private String step() {
        finished++;
        return "[" + finished + "/" + expected + "] ";
    }
}
