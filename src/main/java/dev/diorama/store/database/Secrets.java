package dev.diorama.store.database;

import java.util.function.Supplier;
import org.springframework.stereotype.Component;

/** Values that are made once and then shared by all instances and restarts. */
@Component
public final class Secrets {
    private final Database database;

    Secrets(Database database) {
        this.database = database;
    }

    /** Of two instances that make one at once, the first to commit wins, and both return that. */
    public String getOrCreate(String name, Supplier<String> generator) {
        return database.write(true, sql -> {
            sql.sql("insert into settings values (?, ?) on conflict do nothing")
                    .params("secret:" + name, generator.get())
                    .update();
            return sql.sql("select value from settings where name = ?")
                    .param("secret:" + name)
                    .query(String.class)
                    .single();
        });
    }
}
