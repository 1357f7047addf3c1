package org.loadstone.ui;

/** The identifiers by which other bundles name the workbench's parts. They match {@code plugin.xml}. */
public final class Ids {
    public static final String BUNDLE = "org.loadstone.ui";
    public static final String DESIGN_PERSPECTIVE = BUNDLE + ".design";
    public static final String NAVIGATOR = BUNDLE + ".navigator";
    public static final String PROBLEMS = BUNDLE + ".problems";
    public static final String OBJECT_EDITOR = BUNDLE + ".objectEditor";
    public static final String WELCOME = BUNDLE + ".welcome";
    public static final String CONTROL_CENTER = BUNDLE + ".deploy.center";
    public static final String EDITOR_PAGES = BUNDLE + ".editorPages";

    private Ids() {}
}
