package dev.teem.server.core;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;

/** Finds the server's classes that implement an interface, so that a test can check that a table handles them all. */
public final class Implementations {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dev.teem.server");

    private Implementations() {}

    public static List<Class<?>> of(Class<?> type) {
        return CLASSES.get(type).getAllSubclasses().stream()
                .filter(found -> !found.isInterface())
                .<Class<?>>map(JavaClass::reflect)
                .toList();
    }
}
