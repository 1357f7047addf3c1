package org.loadstone.lang.syntax.ide;

import com.google.inject.Guice;
import com.google.inject.Injector;
import org.eclipse.xtext.util.Modules2;
import org.loadstone.lang.syntax.LodeRuntimeModule;
import org.loadstone.lang.syntax.LodeStandaloneSetup;

/** Sets the language up with what an editor needs as well. */
public class LodeIdeSetup extends LodeStandaloneSetup {
    @Override
    public Injector createInjector() {
        return Guice.createInjector(Modules2.mixin(new LodeRuntimeModule(), new LodeIdeModule()));
    }
}
