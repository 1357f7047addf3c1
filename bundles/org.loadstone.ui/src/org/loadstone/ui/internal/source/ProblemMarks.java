package org.loadstone.ui.internal.source;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.eclipse.jface.text.CursorLinePainter;
import org.eclipse.jface.text.Position;
import org.eclipse.jface.text.source.Annotation;
import org.eclipse.jface.text.source.AnnotationPainter;
import org.eclipse.jface.text.source.AnnotationRulerColumn;
import org.eclipse.jface.text.source.CompositeRuler;
import org.eclipse.jface.text.source.IAnnotationModelExtension;
import org.eclipse.jface.text.source.IAnnotationPresentation;
import org.eclipse.jface.text.source.ImageUtilities;
import org.eclipse.jface.text.source.LineNumberRulerColumn;
import org.eclipse.jface.text.source.SourceViewer;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Canvas;
import org.loadstone.lang.Span;
import org.loadstone.model.design.Problem;
import org.loadstone.ui.Icon;
import org.loadstone.ui.Palette;

/** Underlines a text's problems and marks their lines, beside the line numbers. */
final class ProblemMarks {
    private final SourceViewer viewer;
    private Annotation[] shown = {};

    private static final class Mark extends Annotation implements IAnnotationPresentation {
        private final Icon icon;

        Mark(Problem.Severity severity, String message) {
            super(severity.word(), false, message);
            icon = Icon.of(severity);
        }

        @Override
        public int getLayer() {
            return icon.equals(Icon.ERROR) ? 2 : 1;
        }

        @Override
        public void paint(GC graphics, Canvas canvas, Rectangle line) {
            ImageUtilities.drawImage(icon.image(), graphics, canvas, line, SWT.CENTER, SWT.TOP);
        }
    }

    ProblemMarks(SourceViewer viewer, CompositeRuler ruler) {
        this.viewer = viewer;
        AnnotationRulerColumn icons = new AnnotationRulerColumn(viewer.getAnnotationModel(), 18, new MarkAccess());
        LineNumberRulerColumn numbers = new LineNumberRulerColumn();
        ruler.addDecorator(0, icons);
        ruler.addDecorator(1, numbers);
        AnnotationPainter underlines = new AnnotationPainter(viewer, new MarkAccess());
        underlines.addTextStyleStrategy(this, new AnnotationPainter.UnderlineStrategy(SWT.UNDERLINE_ERROR));
        for (Problem.Severity severity : Problem.Severity.values()) {
            icons.addAnnotationType(severity.word());
            underlines.addAnnotationType(severity.word(), this);
        }
        CursorLinePainter currentLine = new CursorLinePainter(viewer);
        Stream.of(ruler.getControl(), icons.getControl(), numbers.getControl()).forEach(Palette.MUTED::onPaper);
        Palette.paint(numbers.getControl(), () -> {
            numbers.setForeground(Palette.MUTED.color());
            numbers.setBackground(Palette.PAPER.color());
            currentLine.setHighlightColor(Palette.CURRENT_LINE.color());
            underlines.setAnnotationTypeColor(Problem.Severity.ERROR.word(), Palette.ERROR.color());
            underlines.setAnnotationTypeColor(Problem.Severity.WARNING.word(), Palette.WARNING.color());
        });
        viewer.addPainter(currentLine);
        viewer.addPainter(underlines);
        viewer.addTextPresentationListener(underlines);
    }

    /** Shows the text's syntax errors or, if it has none, the problems. */
    void show(SourceText text, List<Problem> problems) {
        Map<Annotation, Position> marks = new HashMap<>();
        text.errors()
                .forEach(error -> marks.put(new Mark(Problem.Severity.ERROR, error.message()), position(error.span())));
        problems.forEach(problem -> text.locate(problem.place())
                .ifPresent(span -> marks.put(new Mark(problem.severity(), problem.message()), position(span))));
        ((IAnnotationModelExtension) viewer.getAnnotationModel()).replaceAnnotations(shown, marks);
        shown = marks.keySet().toArray(Annotation[]::new);
    }

    /** At least one character, so that an error at the end of the text shows. */
    private Position position(Span span) {
        int length = viewer.getDocument().getLength();
        int offset = Math.max(0, Math.min(span.offset(), length - 1));
        return new Position(offset, Math.min(Math.max(1, span.length()), length - offset));
    }
}
