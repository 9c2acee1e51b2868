package dev.teem.server.core;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMethodCall;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final String CORE = "dev.teem.server.core";

    /** Each may import only those before it. */
    private static final List<String> ORDER = List.of(
            "base",
            "terrain",
            "entity",
            "inventory",
            "interest",
            "sight",
            "navigation",
            "reservation",
            "combat",
            "building",
            "population",
            "behavior",
            "space",
            "universe",
            "player",
            "command");

    /** The results of these may differ between JDKs; StrictMath has them all. */
    private static final Set<String> LOOSE_MATH = Set.of(
            "sin", "cos", "tan", "asin", "acos", "atan", "atan2", "exp", "log", "log10", "pow", "hypot", "cbrt",
            "random");

    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages(CORE);

    @Test
    void theCoreKnowsNoNetworkDiskOrThread() {
        classes()
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(
                        CORE + "..",
                        "dev.teem.content",
                        "dev.teem.content.condition",
                        "it.unimi.dsi.fastutil..",
                        "org.jspecify..",
                        "java.lang",
                        "java.lang.runtime",
                        "java.lang.invoke",
                        "java.math",
                        "java.util",
                        "java.util.function",
                        "java.util.stream",
                        "java.util.regex",
                        "java.nio.charset",
                        "")
                .check(CLASSES);
        noClasses()
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(Thread.class, Random.class, SplittableRandom.class)
                .check(CLASSES);
    }

    @Test
    void theCoreReadsNoClockAndUsesStrictMath() {
        DescribedPredicate<JavaMethodCall> impure = DescribedPredicate.describe(
                "is impure",
                call -> (call.getTargetOwner().isEquivalentTo(System.class)
                                && !call.getName().equals("arraycopy"))
                        || (call.getTargetOwner().isEquivalentTo(Math.class) && LOOSE_MATH.contains(call.getName())));

        noClasses().should().callMethodWhere(impure).check(CLASSES);
    }

    @Test
    void eachPackageImportsOnlyThoseBeforeIt() {
        for (int i = 0; i < ORDER.size(); i++) {
            var above =
                    Stream.concat(ORDER.stream().skip(i + 1).map(name -> CORE + "." + name + ".."), Stream.of(CORE));
            noClasses()
                    .that()
                    .resideInAPackage(CORE + "." + ORDER.get(i) + "..")
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(above.toArray(String[]::new))
                    .check(CLASSES);
        }
    }

    @Test
    void everyPackageHasItsPlaceInTheOrder() {
        var placed = Stream.concat(ORDER.stream().map(name -> CORE + "." + name + ".."), Stream.of(CORE));

        classes().should().resideInAnyPackage(placed.toArray(String[]::new)).check(CLASSES);
    }
}
