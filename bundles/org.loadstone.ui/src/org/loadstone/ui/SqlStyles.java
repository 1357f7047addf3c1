package org.loadstone.ui;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.eclipse.jface.resource.JFaceResources;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StyleRange;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.widgets.Composite;
import org.loadstone.model.design.Names;
import org.loadstone.sql.text.SqlLexer;

/** Colours SQL, wherever it is shown. */
public final class SqlStyles {
    private static final Pattern WORD = Pattern.compile("\\$\\{[^{}\\s]*}|[\\p{L}_][\\p{L}\\d_]*|\\d+(\\.\\d+)?");
    private static final Set<String> KEYWORDS = Set.of(("add all alter and any as asc begin between by call case cast"
                    + " column comment commit conflict constraint create cross default delete desc distinct do drop"
                    + " else end except exists extract false filter foreign from full group having if ilike in index"
                    + " inner insert intersect interval into is join key lateral left like limit matched merge not"
                    + " null nulls offset on or order outer over partition primary qualify recursive references"
                    + " rename replace returning right schema select set table temp temporary then true truncate"
                    + " union unique update using values view when where window with")
            .split(" "));

    private SqlStyles() {}

    /** In order. The SQL starts at the given offset of the text that the styles are for. */
    public static List<StyleRange> of(String sql, int offset) {
        List<StyleRange> styles = new ArrayList<>();
        for (SqlLexer.Piece piece : SqlLexer.pieces(sql)) {
            int start = offset + piece.offset();
            switch (piece.type()) {
                case CODE ->
                    WORD.matcher(piece.text())
                            .results()
                            .forEach(word -> colour(word.group())
                                    .ifPresent(
                                            colour -> styles.add(style(start + word.start(), word.group(), colour))));
                case COMMENT -> styles.add(style(start, piece.text(), Palette.MUTED));
                case SEMICOLON, QUOTED_NAME -> {}
                default -> styles.add(style(start, piece.text(), Palette.STRING));
            }
        }
        return styles;
    }

    /** A read-only box for SQL, which colours whatever text it is given. */
    public static StyledText viewer(Composite parent, int style) {
        StyledText box = new StyledText(parent, style | SWT.READ_ONLY | SWT.V_SCROLL | SWT.H_SCROLL);
        box.setFont(JFaceResources.getTextFont());
        box.setMargins(8, 6, 8, 6);
        box.setAlwaysShowScrollBars(false);
        Runnable colouring = () -> box.setStyleRanges(of(box.getText(), 0).toArray(StyleRange[]::new));
        box.addModifyListener(event -> colouring.run());
        Palette.TEXT.onPaper(box);
        Palette.paint(box, colouring);
        return box;
    }

    private static Optional<Palette> colour(String word) {
        if (word.startsWith("$") || Character.isDigit(word.charAt(0))) {
            return Optional.of(Palette.NUMBER);
        }
        return KEYWORDS.contains(Names.fold(word)) ? Optional.of(Palette.LINK) : Optional.empty();
    }

    private static StyleRange style(int start, String text, Palette colour) {
        return new StyleRange(start, text.length(), colour.color(), null);
    }
}
