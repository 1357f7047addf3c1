package org.loadstone.tests;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.loadstone.engine.RunPlan;
import org.loadstone.sql.file.SourceFiles;
import org.loadstone.tests.support.Folders;

class ArchitectureTest {
    private static final List<String> USER_INTERFACE = List.of(
            "org.eclipse.swt",
            "org.eclipse.jface",
            "org.eclipse.gef",
            "org.eclipse.draw2d",
            "org.eclipse.ui",
            "org.loadstone.ui");
    private static final JavaClasses HEADLESS = new ClassFileImporter()
            .withImportOption(location -> !location.contains("/tests/"))
            .importPackages("org.loadstone");

    @Test
    void headlessCodeNeverReachesTheUserInterface() {
        assertThat(HEADLESS.contain(RunPlan.class)).isTrue();
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        USER_INTERFACE.stream().map(name -> name + "..").toArray(String[]::new))
                .check(HEADLESS);
    }

    @Test
    void headlessBundlesRequireNoneOfIt() {
        List<Path> manifests = SourceFiles.matching(Path.of("../../bundles"), "*/META-INF/MANIFEST.MF").stream()
                .filter(manifest -> !manifest.toString().matches(".*/org\\.loadstone\\.(ui|gef)\\b.*"))
                .toList();
        assertThat(manifests)
                .hasSizeGreaterThan(5)
                .allSatisfy(manifest -> assertThat(Folders.read(manifest)).doesNotContain(USER_INTERFACE));
    }

    @Test
    void bundlesDependOnEachOtherOneWay() {
        slices().matching("org.loadstone.(*)..").should().beFreeOfCycles().check(HEADLESS);
    }
}
