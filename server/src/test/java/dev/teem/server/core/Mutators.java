package dev.teem.server.core;

import com.tngtech.archunit.core.domain.JavaCodeUnit;
import com.tngtech.archunit.core.domain.JavaFieldAccess;
import com.tngtech.archunit.core.domain.JavaMethod;
import com.tngtech.archunit.core.domain.JavaMethodCall;
import java.util.Collection;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Tells from bytecode whether a method of the core may change state. It does if it assigns a field, modifies a
 * collection without creating one, or calls a method that does either. So does every method that returns nothing.
 */
final class Mutators {
    private static final Pattern MODIFYING_METHOD =
            Pattern.compile("(add|put|remove|clear|poll|push|pop|set|merge|compute|replace|retain|sort).*");

    private Mutators() {}

    static boolean isMutator(JavaMethod method) {
        return method.getRawReturnType().isEquivalentTo(void.class) || changesState(method, new HashSet<>());
    }

    private static boolean changesState(JavaMethod method, Set<JavaMethod> visited) {
        if (!method.getOwner().getPackageName().startsWith(Mutators.class.getPackageName()) || !visited.add(method)) {
            return false;
        }
        return assignsField(method)
                || modifiesCollection(method)
                || method.getMethodCallsFromSelf().stream()
                        .flatMap(call -> call.getTarget().resolveMember().stream())
                        .anyMatch(callee -> changesState(callee, visited));
    }

    private static boolean assignsField(JavaCodeUnit method) {
        return method.getFieldAccesses().stream()
                .anyMatch(access -> access.getAccessType() == JavaFieldAccess.AccessType.SET);
    }

    private static boolean modifiesCollection(JavaCodeUnit method) {
        boolean createsCollection = method.getConstructorCallsFromSelf().stream()
                .map(call -> call.getTargetOwner().reflect())
                .anyMatch(Mutators::isCollection);
        return !createsCollection && method.getMethodCallsFromSelf().stream().anyMatch(Mutators::isModifyingCall);
    }

    private static boolean isModifyingCall(JavaMethodCall call) {
        return MODIFYING_METHOD.matcher(call.getName()).matches()
                && isCollection(call.getTargetOwner().reflect());
    }

    private static boolean isCollection(Class<?> type) {
        return Collection.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type);
    }
}
