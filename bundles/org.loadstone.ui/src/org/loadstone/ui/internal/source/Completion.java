package org.loadstone.ui.internal.source;

import java.util.Optional;
import java.util.function.Function;
import org.eclipse.jface.text.BadLocationException;
import org.eclipse.jface.text.DocumentEvent;
import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.ITextViewer;
import org.eclipse.jface.text.contentassist.ICompletionProposal;
import org.eclipse.jface.text.contentassist.ICompletionProposalExtension2;
import org.eclipse.jface.text.contentassist.ICompletionProposalExtension6;
import org.eclipse.jface.text.contentassist.IContentAssistProcessor;
import org.eclipse.jface.text.contentassist.IContextInformation;
import org.eclipse.jface.text.contentassist.IContextInformationValidator;
import org.eclipse.jface.viewers.StyledString;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.graphics.Point;
import org.loadstone.lang.assist.Assist;
import org.loadstone.lang.assist.Proposal;
import org.loadstone.ui.Icon;
import org.loadstone.ui.Palette;

/** Offers what {@link Assist} proposes. The content assistant calls it off the UI thread. */
final class Completion implements IContentAssistProcessor {
    private static final int MOST_SHOWN = 500;

    private final Function<ITextViewer, Optional<Assist>> assist;

    Completion(Function<ITextViewer, Optional<Assist>> assist) {
        this.assist = assist;
    }

    @Override
    public ICompletionProposal[] computeCompletionProposals(ITextViewer viewer, int offset) {
        return assist.apply(viewer).stream()
                .flatMap(found -> found.complete(offset).stream())
                .limit(MOST_SHOWN)
                .map(proposal -> new Offer(proposal))
                .toArray(ICompletionProposal[]::new);
    }

    /** It stays valid while the user types on, for as long as it matches. */
    private record Offer(Proposal proposal)
            implements ICompletionProposal, ICompletionProposalExtension2, ICompletionProposalExtension6 {
        @Override
        public void apply(ITextViewer viewer, char trigger, int stateMask, int offset) {
            replace(viewer.getDocument(), offset);
        }

        @Override
        public void apply(IDocument document) {
            replace(document, proposal.offset());
        }

        private void replace(IDocument document, int caret) {
            try {
                document.replace(proposal.offset(), caret - proposal.offset(), proposal.text());
            } catch (BadLocationException e) {
                throw new IllegalStateException(e);
            }
        }

        @Override
        public boolean validate(IDocument document, int offset, DocumentEvent event) {
            return offset >= proposal.offset()
                    && proposal.matches(document.get().substring(proposal.offset(), offset));
        }

        @Override
        public Point getSelection(IDocument document) {
            return new Point(proposal.offset() + proposal.text().length(), 0);
        }

        @Override
        public String getDisplayString() {
            return getStyledDisplayString().getString();
        }

        @Override
        public StyledString getStyledDisplayString() {
            return new StyledString(proposal.text()).append("  " + proposal.detail(), Palette.MUTED.styler());
        }

        @Override
        public Image getImage() {
            return proposal.kind()
                    .map(Icon::of)
                    .orElse(proposal.type() == Proposal.Type.COLUMN ? Icon.COLUMN : Icon.KEYWORD)
                    .image();
        }

        @Override
        public String getAdditionalProposalInfo() {
            return null;
        }

        @Override
        public IContextInformation getContextInformation() {
            return null;
        }

        @Override
        public void selected(ITextViewer viewer, boolean smartToggle) {}

        @Override
        public void unselected(ITextViewer viewer) {}
    }

    @Override
    public IContextInformation[] computeContextInformation(ITextViewer viewer, int offset) {
        return new IContextInformation[0];
    }

    @Override
    public char[] getCompletionProposalAutoActivationCharacters() {
        return null;
    }

    @Override
    public char[] getContextInformationAutoActivationCharacters() {
        return null;
    }

    @Override
    public String getErrorMessage() {
        return null;
    }

    @Override
    public IContextInformationValidator getContextInformationValidator() {
        return null;
    }
}
