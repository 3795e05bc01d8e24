package dev.diorama.model.ply;

import dev.diorama.model.Loading;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The values of one element of a PLY, a column for each property that is used. */
final class PlyTable {
    private static final int BYTES_PER_LIST_ITEM = 24;

    /** One property's values. A list's are joined, and {@code ends} has where each row's stop. */
    record Column(PlyType type, DoubleArrayList values, IntArrayList ends) {
        double get(int at) {
            return values.getDouble(at);
        }

        int start(int row) {
            return row == 0 ? 0 : ends.getInt(row - 1);
        }

        int end(int row) {
            return ends.getInt(row);
        }
    }

    private final int count;
    private final Map<String, Column> scalars = new HashMap<>();
    private final Map<String, Column> lists = new HashMap<>();
    private final Set<String> unread = new LinkedHashSet<>();

    PlyTable(PlyHeader.Element element, Predicate<String> isUsed, PlyBody body, Loading loading) {
        count = element.properties().isEmpty() ? 0 : element.count();
        body.begin(element);
        PlyHeader.Property[] properties = element.properties().toArray(PlyHeader.Property[]::new);
        @Nullable Column[] columns = new Column[properties.length];
        for (int i = 0; i < properties.length; i++) {
            unread.add(properties[i].name());
            if (isUsed.test(properties[i].name())) {
                loading.reserve((long) count * Double.BYTES);
                Column column = new Column(properties[i].type(), new DoubleArrayList(count), new IntArrayList());
                (properties[i].lengthType() == null ? scalars : lists).put(properties[i].name(), column);
                columns[i] = column;
            }
        }
        for (int row = 0; row < count; row++) {
            for (int i = 0; i < properties.length; i++) {
                read(properties[i], columns[i], body, loading);
            }
            body.endRow();
        }
    }

    int count() {
        return count;
    }

    /** The columns of the first of these sets of names, each given with spaces between, that is there in full. */
    List<Column> scalars(String... alternatives) {
        List<String> found = Stream.of(alternatives)
                .map(names -> List.of(names.split(" ")))
                .filter(scalars.keySet()::containsAll)
                .findFirst()
                .orElse(List.of());
        found.forEach(unread::remove);
        return found.stream().map(scalars::get).toList();
    }

    @Nullable
    Column list(String... names) {
        Optional<String> found = Stream.of(names).filter(lists::containsKey).findFirst();
        found.ifPresent(unread::remove);
        return found.map(lists::get).orElse(null);
    }

    /** The properties that have values which were never asked for. */
    List<String> unread() {
        return count == 0 ? List.of() : List.copyOf(unread);
    }

    private static void read(PlyHeader.Property property, @Nullable Column column, PlyBody body, Loading loading) {
        PlyType lengthType = property.lengthType();
        int length = lengthType == null ? 1 : body.length(lengthType);
        boolean keepsList = column != null && lengthType != null;
        if (keepsList) {
            loading.reserve((length + 1L) * BYTES_PER_LIST_ITEM);
        }
        for (int item = 0; item < length; item++) {
            double value = body.number(property.type());
            if (column != null) {
                column.values().add(value);
            }
        }
        if (column != null && keepsList) {
            column.ends().add(column.values().size());
        }
    }
}
