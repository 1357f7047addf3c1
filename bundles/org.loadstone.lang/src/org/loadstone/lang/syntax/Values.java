package org.loadstone.lang.syntax;

import java.util.function.Function;
import org.eclipse.xtext.conversion.IValueConverter;
import org.eclipse.xtext.conversion.ValueConverter;
import org.eclipse.xtext.conversion.ValueConverterException;
import org.eclipse.xtext.conversion.impl.AbstractDeclarativeValueConverterService;
import org.eclipse.xtext.conversion.impl.AbstractNullSafeConverter;
import org.eclipse.xtext.nodemodel.INode;
import org.loadstone.model.design.DataType;
import org.loadstone.model.design.LoadstoneException;

/** Turns the text of a token into the value that the model holds. */
public class Values extends AbstractDeclarativeValueConverterService {
    @ValueConverter(rule = "Text")
    public IValueConverter<String> text() {
        return converter(Strings::read);
    }

    @ValueConverter(rule = "TypeName")
    public IValueConverter<String> typeName() {
        return converter(text ->
                text.equalsIgnoreCase("sql") ? "sql" : DataType.parse(text).toString());
    }

    @ValueConverter(rule = "Coordinate")
    public IValueConverter<Integer> coordinate() {
        return count();
    }

    @ValueConverter(rule = "Count")
    public IValueConverter<Integer> count() {
        return converter(digits -> {
            if (digits.length() > 9) {
                throw new LoadstoneException("The number " + digits + " is too large. Use at most nine digits.");
            }
            return Integer.valueOf(digits.replace(" ", ""));
        });
    }

    private static <T> IValueConverter<T> converter(Function<String, T> reader) {
        return new AbstractNullSafeConverter<>() {
            @Override
            protected T internalToValue(String text, INode node) {
                try {
                    return reader.apply(text);
                } catch (LoadstoneException e) {
                    throw new ValueConverterException(e.getMessage(), node, null);
                }
            }

            @Override
            protected String internalToString(T value) {
                return value.toString();
            }
        };
    }
}
