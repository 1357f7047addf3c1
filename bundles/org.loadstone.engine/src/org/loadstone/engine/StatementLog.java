package org.loadstone.engine;

/** The SQL that a task has sent so far. The task's thread adds to it while the journal reads it. */
final class StatementLog {
    private static final int LONGEST = 1 << 20;

    private final StringBuilder text = new StringBuilder();

    synchronized void add(String statement) {
        if (text.length() <= LONGEST) {
            text.append(text.isEmpty() ? "" : ";\n").append(statement);
        }
    }

    synchronized void clear() {
        text.setLength(0);
    }

    synchronized String text() {
        return text.length() > LONGEST ? text.substring(0, LONGEST) + "\n-- cut at 1 MB" : text.toString();
    }
}
