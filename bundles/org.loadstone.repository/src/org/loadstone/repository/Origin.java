package org.loadstone.repository;

import org.loadstone.model.design.Document;

/** Where a revision stood in the file that it was last imported from, so that problems can be shown there. */
public final class Origin {
    private String refKey;
    private long revisionId;
    private String file;
    private int startLine;
    private int startColumn;
    private String content;

    /** For EclipseLink. */
    Origin() {}

    /** @param text the object as the file had it, unformatted */
    public Origin(Document document, String file, int line, int column, String text) {
        this.refKey = document.ref().key();
        this.revisionId = document.revision();
        this.file = file;
        this.startLine = line;
        this.startColumn = column;
        this.content = text;
    }

    String refKey() {
        return refKey;
    }

    public String file() {
        return file;
    }

    public int line() {
        return startLine;
    }

    public int column() {
        return startColumn;
    }

    public String text() {
        return content;
    }

    boolean sameAs(Origin other) {
        return revisionId == other.revisionId
                && startLine == other.startLine
                && startColumn == other.startColumn
                && file.equals(other.file)
                && content.equals(other.content);
    }
}
