package org.loadstone.engine.data;

import java.util.List;
import org.loadstone.sql.dialect.ResultColumn;

/** Rows as text, with null for NULL. */
public record ResultTable(List<ResultColumn> columns, List<List<String>> rows) {}
