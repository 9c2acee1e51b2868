package dev.teem.server.core;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.teem.server.core.space.SpaceSystems;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Checks that the simulation reaches terrain only through the interfaces of the package {@code geometry}, so that
 * another kind of terrain can stand behind them. Block edits, saving and streaming chunks to clients may use voxels.
 */
class TerrainIndependenceTest {
    private static final String CORE = "dev.teem.server.core";
    private static final String[] VOXEL_PACKAGES = {CORE + ".terrain..", CORE + ".voxel.."};

    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages(CORE);

    @ParameterizedTest
    @ValueSource(strings = {"geometry", "sight", "navigation", "combat", "building", "population", "behavior"})
    void theSimulationUsesNoVoxelClass(String name) {
        noClasses()
                .that()
                .resideInAPackage(CORE + "." + name + "..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(VOXEL_PACKAGES)
                .check(CLASSES);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Landing", "Movement"})
    void thePlayersChecksUseNoVoxelClass(String prefix) {
        noClasses()
                .that()
                .resideInAPackage(CORE + ".player..")
                .and()
                .haveSimpleNameStartingWith(prefix)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(VOXEL_PACKAGES)
                .orShould()
                .callMethod(SpaceSystems.class, "terrain")
                .check(CLASSES);
    }

    @Test
    void onlyTheWiringOfASpacePicksTheVoxelImplementation() {
        noClasses()
                .that()
                .resideOutsideOfPackage(CORE + ".voxel..")
                .and()
                .doNotBelongToAnyOf(SpaceSystems.class)
                .should()
                .dependOnClassesThat()
                .resideInAPackage(CORE + ".voxel..")
                .check(CLASSES);
    }
}
