package dev.diorama.store.database;

import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.apache.commons.dbcp2.DelegatingPreparedStatement;
import org.apache.commons.dbcp2.PoolingConnection;
import org.apache.commons.pool2.impl.GenericKeyedObjectPool;
import org.apache.commons.pool2.impl.GenericKeyedObjectPoolConfig;
import org.springframework.jdbc.datasource.DelegatingDataSource;

/** Gives connections that keep their prepared statements. SQLite takes longer to prepare a short one than to run it. */
final class StatementCache extends DelegatingDataSource {
    private static final int STATEMENTS_KEPT = 256;

    StatementCache(DataSource source) {
        super(source);
    }

    @Override
    public Connection getConnection() throws SQLException {
        GenericKeyedObjectPoolConfig<DelegatingPreparedStatement> config = new GenericKeyedObjectPoolConfig<>();
        config.setJmxEnabled(false);
        config.setBlockWhenExhausted(false);
        config.setMaxTotal(STATEMENTS_KEPT);
        config.setMaxTotalPerKey(-1);
        PoolingConnection connection = new PoolingConnection(super.getConnection());
        connection.setStatementPool(new GenericKeyedObjectPool<>(connection, config));
        return connection;
    }
}
