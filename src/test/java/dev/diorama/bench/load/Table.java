package dev.diorama.bench.load;

import java.util.Locale;

/** Prints Markdown. */
final class Table {
    private Table() {}

    static void start(String title, String... columns) {
        line("%n%s%n%n| %s |", title, String.join(" | ", columns));
        line("| --- |%s", " ---: |".repeat(columns.length - 1));
    }

    static void line(String format, Object... values) {
        System.out.println(String.format(Locale.ROOT, format, values));
    }
}
