package org.loadstone.lang.syntax;

import org.eclipse.xtext.conversion.IValueConverterService;
import org.eclipse.xtext.parser.IAstFactory;
import org.eclipse.xtext.parser.antlr.ISyntaxErrorMessageProvider;
import org.eclipse.xtext.serializer.ISerializer;

/** Binds the language's own services into Xtext. */
public class LodeRuntimeModule extends AbstractLodeRuntimeModule {
    @Override
    public Class<? extends IValueConverterService> bindIValueConverterService() {
        return Values.class;
    }

    @Override
    public Class<? extends IAstFactory> bindIAstFactory() {
        return SingleLines.class;
    }

    public Class<? extends ISyntaxErrorMessageProvider> bindISyntaxErrorMessageProvider() {
        return SyntaxMessages.class;
    }

    @Override
    public Class<? extends ISerializer> bindISerializer() {
        return PrintingSerializer.class;
    }
}
