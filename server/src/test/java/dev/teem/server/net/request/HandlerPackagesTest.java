package dev.teem.server.net.request;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class HandlerPackagesTest {
    private static final String SERVER = "dev.teem.server.";
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages(SERVER + "net", SERVER + "core.command");

    @Test
    void theCommandPackageKnowsNoSingleCommandOrAction() {
        noClasses()
                .that()
                .resideInAPackage(SERVER + "core.command")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(under("core.command.host", "core.command.action", "core.command.console"))
                .check(CLASSES);
    }

    @Test
    void theHandlersKnowNothingOfTheirCallers() {
        noClasses()
                .that()
                .resideInAnyPackage(under("net.request", "net.host", "net.action", "net.mapping", "net.validation"))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(under("net.transport", "runtime", "replication"))
                .check(CLASSES);
    }

    private static String[] under(String... packages) {
        return Stream.of(packages).map(name -> SERVER + name + "..").toArray(String[]::new);
    }
}
