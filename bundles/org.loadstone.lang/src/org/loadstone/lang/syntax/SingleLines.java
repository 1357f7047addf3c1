package org.loadstone.lang.syntax;

import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.conversion.ValueConverterException;
import org.eclipse.xtext.nodemodel.INode;
import org.eclipse.xtext.parser.DefaultEcoreElementFactory;
import org.loadstone.model.design.Names;

/** Refuses a line that may stand once in a block and is given twice, where the parser would keep the last. */
public class SingleLines extends DefaultEcoreElementFactory {
    @Override
    public void set(EObject object, String feature, Object value, String rule, INode node) {
        if (object.eIsSet(object.eClass().getEStructuralFeature(feature))) {
            String kind = Names.fold(object.eClass().getName()).replace("subjectarea", "subject area");
            throw new ValueConverterException(
                    "This " + kind + " already has " + describe(feature) + ". Keep one of the two.", node, null);
        }
        super.set(object, feature, value, rule, node);
    }

    private static String describe(String feature) {
        return switch (feature) {
            case "work" -> "a line that says what it does, such as 'copy', 'query' or 'sql'";
            case "load" -> "an 'into' line";
            default -> "its '" + Names.fold(feature.replaceAll("([A-Z])", " $1")) + "' set";
        };
    }
}
