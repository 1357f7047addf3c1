package org.loadstone.sql.dialect;

import java.nio.file.Path;
import java.util.function.Supplier;

/**
 * Where a database is, and who logs in.
 *
 * @param base the folder that relative paths start at
 * @param user null for the driver's default
 * @param password gives null if there is none; asked only at the moment of connecting
 */
public record Endpoint(String url, Path base, String user, Supplier<String> password) {}
