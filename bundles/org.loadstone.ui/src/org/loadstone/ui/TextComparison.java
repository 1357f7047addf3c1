package org.loadstone.ui;

import java.lang.reflect.InvocationTargetException;
import org.eclipse.compare.CompareConfiguration;
import org.eclipse.compare.contentmergeviewer.TextMergeViewer;
import org.eclipse.compare.structuremergeviewer.DiffNode;
import org.eclipse.compare.structuremergeviewer.Differencer;
import org.eclipse.core.runtime.NullProgressMonitor;
import org.eclipse.jface.operation.IRunnableWithProgress;
import org.eclipse.jface.text.TextViewer;
import org.eclipse.jface.text.source.SourceViewer;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.FillLayout;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.loadstone.ui.internal.source.ColouredSource;

/** Texts side by side, read-only and coloured, with their differences marked. A null text is an empty one. */
public final class TextComparison {
    /** The viewer has no public way to show its third pane. */
    private static final String ANCESTOR_VISIBLE = "org.eclipse.compare.AncestorVisible";

    private final CompareConfiguration sides = new CompareConfiguration();
    private final Composite frame;
    private TextMergeViewer viewer;
    private DiffNode latest;

    private record Side(String text) implements ComparedText {}

    /** The usual container runs the event loop while it compares, so the viewer could be disposed of in mid-work. */
    @SuppressWarnings("restriction") // The interface has no public implementation.
    private static final class Direct extends org.eclipse.compare.internal.CompareContainer {
        @Override
        public void run(boolean fork, boolean cancelable, IRunnableWithProgress work)
                throws InvocationTargetException, InterruptedException {
            work.run(new NullProgressMonitor());
        }
    }

    public TextComparison(Composite parent) {
        sides.setContainer(new Direct());
        sides.setLeftEditable(false);
        sides.setRightEditable(false);
        // The viewer colours its left side as the newer.
        sides.setProperty(CompareConfiguration.MIRRORED, true);
        frame = new Composite(parent, SWT.NONE);
        frame.setLayout(new FillLayout());
        frame.addDisposeListener(event -> sides.dispose());
    }

    public Control control() {
        return frame;
    }

    public void setIgnoreWhiteSpace(boolean ignore) {
        sides.setProperty(CompareConfiguration.IGNORE_WHITESPACE, ignore);
    }

    public void show(String olderTitle, String older, String newerTitle, String newer) {
        show(olderTitle, newerTitle, new DiffNode(new Side(newer), new Side(older)));
    }

    /** Shows two texts under the one that both come from. */
    public void show(String base, String ourTitle, String ours, String theirTitle, String theirs) {
        sides.setAncestorLabel("Common ancestor");
        show(
                ourTitle,
                theirTitle,
                new DiffNode(
                        Differencer.CONFLICTING | Differencer.CHANGE,
                        new Side(base),
                        new Side(theirs),
                        new Side(ours)));
    }

    /** Comparing is slow, so it has a turn of its own, and only the last texts of a turn are shown. */
    private void show(String leftTitle, String rightTitle, DiffNode texts) {
        latest = texts;
        Background.onUiThread(() -> {
            if (latest == texts && !frame.isDisposed()) {
                compare(leftTitle, rightTitle, texts);
            }
        });
    }

    private void compare(String leftTitle, String rightTitle, DiffNode texts) {
        // Not before there are texts: a viewer that never had any fails when it is disposed of.
        if (viewer == null) {
            viewer = new TextMergeViewer(frame, SWT.BORDER, sides) {
                @Override
                protected void configureTextViewer(TextViewer pane) {
                    ((SourceViewer) pane).configure(new ColouredSource());
                }
            };
            frame.layout();
        }
        sides.setLeftLabel(rightTitle);
        sides.setRightLabel(leftTitle);
        viewer.setInput(texts);
        sides.setProperty(ANCESTOR_VISIBLE, texts.getAncestor() != null);
    }
}
