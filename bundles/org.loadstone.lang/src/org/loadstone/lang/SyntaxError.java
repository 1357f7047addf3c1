package org.loadstone.lang;

public record SyntaxError(Span span, String message) {}
