package org.loadstone.lang.syntax;

import com.google.inject.Injector;
import org.eclipse.emf.ecore.EPackage;
import org.loadstone.model.LodePackage;

/** Sets the language up without the extension registry, so that it works the same inside and outside OSGi. */
public class LodeStandaloneSetup extends LodeStandaloneSetupGenerated {
    @Override
    public Injector createInjectorAndDoEMFRegistration() {
        EPackage.Registry.INSTANCE.put(LodePackage.eNS_URI, LodePackage.eINSTANCE);
        return super.createInjectorAndDoEMFRegistration();
    }
}
