package org.loadstone.sql.dialect;

public record ResultColumn(String name, ColumnType type) {}
