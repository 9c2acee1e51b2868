package dev.teem.server.core.population;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PopulationLayersTest {
    private static final String POPULATION = Population.class.getPackageName();
    private static final List<List<String>> LAYERS =
            List.of(List.of("search"), List.of("cap"), List.of("spawn"), List.of("spawner", "director", "despawn"));

    @Test
    void eachSubpackageUsesOnlyTheLayersBelowIt() {
        var classes = new ClassFileImporter()
                .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
                .importPackages(POPULATION);

        for (int layer = 0; layer < LAYERS.size(); layer++) {
            for (String subpackage : LAYERS.get(layer)) {
                var notBelow = LAYERS.stream()
                        .skip(layer)
                        .flatMap(List::stream)
                        .filter(other -> !other.equals(subpackage))
                        .map(other -> POPULATION + "." + other);
                noClasses()
                        .that()
                        .resideInAPackage(POPULATION + "." + subpackage)
                        .should()
                        .dependOnClassesThat()
                        .resideInAnyPackage(
                                Stream.concat(notBelow, Stream.of(POPULATION)).toArray(String[]::new))
                        .check(classes);
            }
        }
    }
}
