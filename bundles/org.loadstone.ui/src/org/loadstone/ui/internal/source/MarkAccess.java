package org.loadstone.ui.internal.source;

import org.eclipse.jface.text.source.Annotation;
import org.eclipse.jface.text.source.IAnnotationAccess;
import org.eclipse.jface.text.source.IAnnotationAccessExtension;
import org.eclipse.jface.text.source.IAnnotationPresentation;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Canvas;

/** Lets rulers and painters work with annotations that draw themselves. */
final class MarkAccess implements IAnnotationAccess, IAnnotationAccessExtension {
    @Override
    public Object getType(Annotation annotation) {
        return annotation.getType();
    }

    @Override
    public boolean isMultiLine(Annotation annotation) {
        return true;
    }

    @Override
    public boolean isTemporary(Annotation annotation) {
        return true;
    }

    @Override
    public String getTypeLabel(Annotation annotation) {
        return annotation.getType();
    }

    @Override
    public int getLayer(Annotation annotation) {
        return annotation instanceof IAnnotationPresentation mark ? mark.getLayer() : DEFAULT_LAYER;
    }

    @Override
    public void paint(Annotation annotation, GC graphics, Canvas canvas, Rectangle bounds) {
        ((IAnnotationPresentation) annotation).paint(graphics, canvas, bounds);
    }

    @Override
    public boolean isPaintable(Annotation annotation) {
        return annotation instanceof IAnnotationPresentation;
    }

    @Override
    public boolean isSubtype(Object type, Object supertype) {
        return type.equals(supertype);
    }

    @Override
    public Object[] getSupertypes(Object type) {
        return new Object[0];
    }
}
