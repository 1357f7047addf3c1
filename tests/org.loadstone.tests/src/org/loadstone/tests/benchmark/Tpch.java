package org.loadstone.tests.benchmark;

import io.trino.tpch.Distributions;
import io.trino.tpch.LineItemGenerator;
import io.trino.tpch.OrderGenerator;
import io.trino.tpch.TextPool;
import io.trino.tpch.TpchEntity;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.loadstone.tests.support.Workbooks;

/** Tables of TPC-H, from Trino's port of the benchmark's generator. */
enum Tpch {
    ORDERS(
            "orderkey bigint key, custkey bigint, status varchar(1), total decimal(12,2), ordered date, priority varchar(15),"
                    + " clerk varchar(15), ship_priority int, remark varchar(79)"),
    LINES("orderkey bigint, partkey bigint, suppkey bigint, line int, quantity decimal(12,2), price decimal(12,2),"
            + " discount decimal(12,2), tax decimal(12,2), returned varchar(1), status varchar(1), shipped date, promised date,"
            + " received date, instruction varchar(25), carrier varchar(10), remark varchar(44)");

    /** The standard's 300 MB take seconds to make, and only the remarks are cut from them. */
    private static final int TEXT_POOL_BYTES = 1 << 22;

    private static final int BATCH_ROWS = 10_000;

    private final List<String> columns;

    Tpch(String columns) {
        this.columns = List.of(columns.split(", "));
    }

    /** As a design declares them. */
    String columns() {
        return "column " + String.join(" column ", columns);
    }

    /** The header and the rows, with | between the fields. */
    private Stream<String> lines(int rows) {
        Distributions words = Distributions.getDefaultDistributions();
        TextPool text = new TextPool(TEXT_POOL_BYTES, words);
        double scale = (rows + 0.5) / OrderGenerator.SCALE_BASE;
        Iterable<? extends TpchEntity> generated = this == ORDERS
                ? new OrderGenerator(scale, 1, 1, words, text)
                : new LineItemGenerator(scale, 1, 1, words, text);
        return Stream.concat(
                Stream.of(columns.stream().map(column -> column.split(" ")[0]).collect(Collectors.joining("|"))),
                StreamSupport.stream(generated.spliterator(), false)
                        .limit(rows)
                        .map(TpchEntity::toLine)
                        .map(line -> line.substring(0, line.length() - 1)));
    }

    void write(Path file, int rows) {
        try {
            Files.write(file, (Iterable<String>) lines(rows)::iterator);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    byte[] workbook(int rows) {
        return Workbooks.of(lines(rows).collect(Collectors.joining("\n")));
    }

    /** For the databases that Loadstone only reads. */
    void insert(String url, int rows) {
        try (Connection database = DriverManager.getConnection(url);
                Statement create = database.createStatement()) {
            String table = name().toLowerCase(Locale.ROOT);
            create.execute(
                    "create table " + table + " (" + String.join(", ", columns).replace(" key", " primary key") + ")");
            database.setAutoCommit(false);
            try (PreparedStatement insert = database.prepareStatement(
                    "insert into " + table + " values (?" + ", ?".repeat(columns.size() - 1) + ")")) {
                int added = 0;
                for (String line : (Iterable<String>) lines(rows).skip(1)::iterator) {
                    String[] fields = line.split("\\|");
                    for (int i = 0; i < fields.length; i++) {
                        insert.setString(i + 1, fields[i]);
                    }
                    insert.addBatch();
                    if (++added % BATCH_ROWS == 0) {
                        insert.executeBatch();
                    }
                }
                insert.executeBatch();
            }
            database.commit();
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}
