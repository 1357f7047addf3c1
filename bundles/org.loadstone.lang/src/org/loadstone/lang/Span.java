package org.loadstone.lang;

/** A stretch of text. Lines and columns count from 1. */
public record Span(int offset, int length, int line, int column) {}
