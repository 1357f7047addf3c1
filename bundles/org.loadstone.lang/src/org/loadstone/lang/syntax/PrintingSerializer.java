package org.loadstone.lang.syntax;

import java.io.IOException;
import java.io.Writer;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.nodemodel.util.NodeModelUtils;
import org.eclipse.xtext.resource.SaveOptions;
import org.eclipse.xtext.serializer.ISerializer;
import org.eclipse.xtext.util.ReplaceRegion;
import org.loadstone.lang.format.Layout;
import org.loadstone.lang.format.Lines;

/** Has Xtext write text with the formatter, which keeps comments through edits of the model. */
public class PrintingSerializer implements ISerializer {
    @Override
    public String serialize(EObject object) {
        return Layout.render(new Lines().doSwitch(object));
    }

    @Override
    public String serialize(EObject object, SaveOptions options) {
        return serialize(object);
    }

    @Override
    public void serialize(EObject object, Writer writer, SaveOptions options) throws IOException {
        writer.write(serialize(object));
    }

    @Override
    public ReplaceRegion serializeReplacement(EObject object, SaveOptions options) {
        return new ReplaceRegion(NodeModelUtils.getNode(object).getTextRegion(), serialize(object));
    }
}
