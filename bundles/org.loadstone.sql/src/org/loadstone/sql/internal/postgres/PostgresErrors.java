package org.loadstone.sql.internal.postgres;

import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.loadstone.sql.dialect.Errors;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

public final class PostgresErrors implements Errors {
    @Override
    public Cause classify(SQLException error) {
        String state = Objects.requireNonNullElse(error.getSQLState(), "");
        if (state.equals("40001") || state.equals("40P01")) {
            return Cause.CONFLICT;
        }
        // A breach of the protocol is a refusal, and leaves the connection as it is.
        if (state.matches("08(?!P01).*|57P0[1-5]|25P03") || endedSession(error)) {
            return Cause.LOST;
        }
        if (List.of("42P01", "42883", "42704", "3F000").contains(state)) {
            return Cause.UNKNOWN_OBJECT;
        }
        if (state.startsWith("42") && !state.equals("42501")) {
            // The code for syntax errors also serves lists of the wrong length.
            return error instanceof PSQLException postgres
                            && postgres.getServerErrorMessage() != null
                            && "scanner_yyerror"
                                    .equals(postgres.getServerErrorMessage().getRoutine())
                    ? Cause.SYNTAX
                    : Cause.INVALID;
        }
        return state.startsWith("22") || state.startsWith("23") ? Cause.DATA : Cause.OTHER;
    }

    /** A server that goes down, as it does when its log has no room, gives the cause first and then breaks off. */
    private boolean endedSession(SQLException error) {
        return error.getNextException() != null && classify(error.getNextException()) == Cause.LOST;
    }

    @Override
    public String message(SQLException error) {
        ServerErrorMessage server = error instanceof PSQLException postgres ? postgres.getServerErrorMessage() : null;
        if (server == null) {
            return error.getMessage();
        }
        // PostgreSQL's own hint here is to truncate the other table too.
        boolean referenced = server.getMessage().startsWith("cannot truncate a table referenced");
        return Stream.of(server.getMessage(), server.getDetail(), referenced ? "Load it with 'merge'." : hint(server))
                .filter(Objects::nonNull)
                .map(sentence -> sentence.endsWith(".") ? sentence : sentence + ".")
                .collect(Collectors.joining(" "));
    }

    private static String hint(ServerErrorMessage server) {
        // A session that cannot write its cache of the catalogue is told no cause.
        return server.getMessage().equals("could not write init file")
                ? "Most likely the server's disk is full."
                : server.getHint();
    }
}
