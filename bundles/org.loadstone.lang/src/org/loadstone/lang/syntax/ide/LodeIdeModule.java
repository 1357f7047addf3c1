package org.loadstone.lang.syntax.ide;

/** Binds the editor's services into Xtext. */
public class LodeIdeModule extends AbstractLodeIdeModule {}
