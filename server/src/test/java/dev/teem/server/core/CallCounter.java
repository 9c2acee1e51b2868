package dev.teem.server.core;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;

/**
 * Measures work without a clock, for code that has no budget to read. It loads its own copy of Teem's classes, in which
 * every method and lambda of the server adds one to a counter. The count is the same on every machine.
 */
public final class CallCounter extends ClassLoader {
    /** Prepares a world of some size, and returns the step whose work is to be counted. */
    public interface Scenario {
        Runnable prepare(int size);
    }

    private static final URL TESTS =
            CallCounter.class.getProtectionDomain().getCodeSource().getLocation();
    private static final CallCounter LOADER = new CallCounter();

    /** The copied classes add to this field. */
    public static long calls;

    private CallCounter() {
        super(CallCounter.class.getClassLoader());
    }

    /** Returns how many times the work grows when the scenario's size grows tenfold. Linear work gives about 10. */
    public static double growthOf(Class<? extends Scenario> scenario, int smallSize) {
        return (double) count(scenario, 10 * smallSize) / count(scenario, smallSize);
    }

    private static synchronized long count(Class<? extends Scenario> scenario, int size) {
        try {
            var constructor = LOADER.loadClass(scenario.getName()).getDeclaredConstructor();
            constructor.setAccessible(true);
            var step = ((Scenario) constructor.newInstance()).prepare(size);
            calls = 0;
            step.run();
            return calls;
        } catch (InvocationTargetException e) {
            throw new AssertionError(e.getCause());
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (!name.startsWith("dev.teem.server.") || name.startsWith(CallCounter.class.getName())) {
            return super.loadClass(name, resolve);
        }
        var loaded = findLoadedClass(name);
        if (loaded != null) {
            return loaded;
        }
        var url = getResource(name.replace('.', '/') + ".class");
        try (var file = url.openStream()) {
            boolean isTest = url.toString().startsWith(TESTS.toString());
            byte[] bytes = isTest ? file.readAllBytes() : withCounting(file.readAllBytes());
            return defineClass(name, bytes, 0, bytes.length);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static byte[] withCounting(byte[] original) {
        var writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        var counting = new ClassVisitor(Opcodes.ASM9, writer) {
            @Override
            public MethodVisitor visitMethod(int access, String name, String type, String signature, String[] thrown) {
                return new MethodVisitor(Opcodes.ASM9, super.visitMethod(access, name, type, signature, thrown)) {
                    @Override
                    public void visitCode() {
                        super.visitCode();
                        String counter = Type.getInternalName(CallCounter.class);
                        visitFieldInsn(Opcodes.GETSTATIC, counter, "calls", "J");
                        visitInsn(Opcodes.LCONST_1);
                        visitInsn(Opcodes.LADD);
                        visitFieldInsn(Opcodes.PUTSTATIC, counter, "calls", "J");
                    }
                };
            }
        };
        new ClassReader(original).accept(counting, 0);
        return writer.toByteArray();
    }
}
