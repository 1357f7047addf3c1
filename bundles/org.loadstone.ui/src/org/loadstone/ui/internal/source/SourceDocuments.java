package org.loadstone.ui.internal.source;

import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.jface.operation.IRunnableContext;
import org.eclipse.jface.text.Document;
import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.source.AnnotationModel;
import org.eclipse.jface.text.source.IAnnotationModel;
import org.eclipse.ui.texteditor.AbstractDocumentProvider;
import org.loadstone.ui.editor.EditedObject;

/** Gives the Source page its one document. Saving is the object editor's business. */
final class SourceDocuments extends AbstractDocumentProvider {
    private final EditedObject edited;

    SourceDocuments(EditedObject edited) {
        this.edited = edited;
    }

    @Override
    protected IDocument createDocument(Object input) {
        Document document = new Document(edited.source());
        document.setInitialLineDelimiter("\n");
        return document;
    }

    @Override
    protected IAnnotationModel createAnnotationModel(Object input) {
        return new AnnotationModel();
    }

    @Override
    public boolean isModifiable(Object input) {
        return !edited.isReadOnly();
    }

    @Override
    public boolean isReadOnly(Object input) {
        return edited.isReadOnly();
    }

    @Override
    public boolean canSaveDocument(Object input) {
        return false;
    }

    @Override
    protected void doSaveDocument(IProgressMonitor monitor, Object input, IDocument document, boolean overwrite) {}

    @Override
    protected IRunnableContext getOperationRunner(IProgressMonitor monitor) {
        return null;
    }
}
