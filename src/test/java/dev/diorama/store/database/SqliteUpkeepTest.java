package dev.diorama.store.database;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.guard.WaitLimit;
import java.io.File;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqliteUpkeepTest {
    private static final int MIB = 1 << 20;

    private Sqlite engine;
    private Database database;
    private File file;
    private File log;

    @BeforeEach
    void open(@TempDir Path folder) {
        engine = Sqlite.open(folder);
        database = new Database(engine, WaitLimit.DEFAULT);
        database.update(sql -> sql.sql("create table filler (body blob)").update());
        file = folder.resolve("diorama.db").toFile();
        log = folder.resolve("diorama.db-wal").toFile();
    }

    @AfterEach
    void close() {
        engine.close();
    }

    private void write(int mebibytes) {
        for (int i = 0; i < mebibytes; i++) {
            database.write(
                    false,
                    sql -> sql.sql("insert into filler values (?)")
                            .param(new byte[MIB])
                            .update());
        }
    }

    @Test
    void commitsLeaveTheLogToACheckpointAfterWhichItStartsAgain() {
        write(8);
        assertThat(file.length()).isLessThan(MIB);

        database.checkpoint();
        long length = log.length();
        write(6);

        assertThat(file.length()).isGreaterThan(8 * MIB);
        assertThat(log.length()).isEqualTo(length);
    }

    @Test
    void whatPiledUpBehindAReadIsCopiedOnceItEndsWithNoFurtherWrite() {
        database.read(sql -> {
            sql.sql("select count(*) from filler").query(Long.class).single();
            return CompletableFuture.supplyAsync(() -> {
                        write(8);
                        database.checkpoint();
                        return true;
                    })
                    .join();
        });
        assertThat(file.length()).isLessThan(MIB);

        database.checkpoint();

        assertThat(file.length()).isGreaterThan(8 * MIB);
    }
}
