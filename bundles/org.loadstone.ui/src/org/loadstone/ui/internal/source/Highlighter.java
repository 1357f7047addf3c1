package org.loadstone.ui.internal.source;

import java.util.List;
import org.eclipse.jface.text.DocumentEvent;
import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.IRegion;
import org.eclipse.jface.text.ITypedRegion;
import org.eclipse.jface.text.Region;
import org.eclipse.jface.text.TextPresentation;
import org.eclipse.jface.text.presentation.IPresentationDamager;
import org.eclipse.jface.text.presentation.IPresentationRepairer;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StyleRange;
import org.loadstone.lang.assist.Token;
import org.loadstone.lang.assist.Tokens;
import org.loadstone.ui.Palette;
import org.loadstone.ui.SqlStyles;

/** Colours the whole text after each change, since a quote can change the meaning of all that follows it. */
final class Highlighter implements IPresentationDamager, IPresentationRepairer {
    private IDocument document;
    private String read = "";
    private List<Token> tokens = List.of();

    @Override
    public void setDocument(IDocument document) {
        this.document = document;
    }

    @Override
    public IRegion getDamageRegion(ITypedRegion partition, DocumentEvent event, boolean repartitioned) {
        return new Region(0, document.getLength());
    }

    @Override
    public void createPresentation(TextPresentation presentation, ITypedRegion damage) {
        if (!document.get().equals(read)) {
            read = document.get();
            tokens = Tokens.of(read);
        }
        presentation.setDefaultStyleRange(new StyleRange(damage.getOffset(), damage.getLength(), null, null));
        int end = damage.getOffset() + damage.getLength();
        for (Token token : tokens) {
            for (StyleRange style : styles(token)) {
                int from = Math.max(style.start, damage.getOffset());
                style.length = Math.min(style.start + style.length, end) - from;
                style.start = from;
                if (style.length > 0) {
                    presentation.addStyleRange(style);
                }
            }
        }
    }

    private List<StyleRange> styles(Token token) {
        return switch (token.type()) {
            case SQL -> SqlStyles.of(read.substring(token.offset(), token.offset() + token.length()), token.offset());
            case KEYWORD -> style(token, Palette.KEYWORD, SWT.NORMAL);
            case DECLARATION -> style(token, Palette.TEXT, SWT.BOLD);
            case TYPE -> style(token, Palette.TYPE, SWT.NORMAL);
            case NUMBER -> style(token, Palette.NUMBER, SWT.NORMAL);
            case STRING -> style(token, Palette.STRING, SWT.NORMAL);
            case COMMENT -> style(token, Palette.MUTED, SWT.ITALIC);
        };
    }

    private static List<StyleRange> style(Token token, Palette colour, int font) {
        return List.of(new StyleRange(token.offset(), token.length(), colour.color(), null, font));
    }
}
