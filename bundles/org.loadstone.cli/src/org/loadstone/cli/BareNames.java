package org.loadstone.cli;

import org.loadstone.model.design.Kind;
import org.loadstone.model.design.ObjectRef;
import picocli.CommandLine.ITypeConverter;

/** Where an argument is usually of one kind, its name alone will do. */
final class BareNames {
    private BareNames() {}

    static ObjectRef parse(Kind usual, String text) {
        return text.contains(":") && !text.startsWith("`") ? ObjectRef.parse(text) : ObjectRef.topLevel(usual, text);
    }

    static final class OfTask implements ITypeConverter<ObjectRef> {
        @Override
        public ObjectRef convert(String text) {
            return Cli.converted(() -> parse(Kind.TASK, text));
        }
    }

    static final class OfTable implements ITypeConverter<ObjectRef> {
        @Override
        public ObjectRef convert(String text) {
            return Cli.converted(() -> parse(Kind.TABLE, text));
        }
    }
}
