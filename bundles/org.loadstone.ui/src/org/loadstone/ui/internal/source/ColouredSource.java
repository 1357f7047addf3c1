package org.loadstone.ui.internal.source;

import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.presentation.IPresentationReconciler;
import org.eclipse.jface.text.presentation.PresentationReconciler;
import org.eclipse.jface.text.source.ISourceViewer;
import org.eclipse.jface.text.source.SourceViewerConfiguration;

/** Colours {@code .lode} text, and does no more. */
public class ColouredSource extends SourceViewerConfiguration {
    @Override
    public IPresentationReconciler getPresentationReconciler(ISourceViewer viewer) {
        PresentationReconciler reconciler = new PresentationReconciler();
        Highlighter highlighter = new Highlighter();
        reconciler.setDamager(highlighter, IDocument.DEFAULT_CONTENT_TYPE);
        reconciler.setRepairer(highlighter, IDocument.DEFAULT_CONTENT_TYPE);
        return reconciler;
    }
}
