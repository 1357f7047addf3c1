package org.loadstone.tests.faults;

/** Where the source, the warehouse and the repository are. */
enum Setup {
    /** Two DuckDB files and the embedded repository. */
    DUCKDB,
    /** PostgreSQL and the embedded repository. */
    POSTGRESQL,
    /** All three in PostgreSQL. */
    SHARED;

    boolean hasServer() {
        return this != DUCKDB;
    }

    boolean usesServerFor(Work work) {
        return this == SHARED || (hasServer() && !work.isAtomic());
    }
}
