// By name, or a solution's own class Method would be taken for this one.
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;

/**
 * Starts a solution by the rules of Java 25, whichever Java this is: its main may be an instance
 * method, may take no parameter, and need not be public. With the property foxen.buffered, it also
 * buffers System.out, as DMOJ does.
 */
public class FoxenLauncher {
    public static void main(String[] args) throws Throwable {
        if (Boolean.getBoolean("foxen.buffered")) bufferOutput();

        Class<?> solution = Class.forName(args[0]);
        Method main = findMain(solution, String[].class);
        if (main == null) main = findMain(solution);
        if (main == null) {
            System.err.println("Error: " + args[0] + " has no public static void main(String[] args)");
            System.exit(1);
        }

        main.setAccessible(true);
        Object[] arguments = main.getParameterCount() == 0 ? null : new Object[] {new String[0]};
        try {
            main.invoke(Modifier.isStatic(main.getModifiers()) ? null : create(solution), arguments);
        } catch (InvocationTargetException thrown) {
            throw thrown.getCause();
        }
    }

    private static void bufferOutput() {
        FileOutputStream file = new FileOutputStream(FileDescriptor.out);
        PrintStream out = new PrintStream(new BufferedOutputStream(file, 1 << 16));
        System.setOut(out);
        Runtime.getRuntime().addShutdownHook(new Thread(out::flush));
    }

    /** The main with these parameters that the class has or inherits, or else null. */
    private static Method findMain(Class<?> type, Class<?>... parameters) {
        if (type == null) return null;
        try {
            Method main = type.getDeclaredMethod("main", parameters);
            boolean isUsable = !Modifier.isPrivate(main.getModifiers()) && main.getReturnType() == void.class;
            return isUsable ? main : null;
        } catch (NoSuchMethodException absent) {
            return findMain(type.getSuperclass(), parameters);
        }
    }

    private static Object create(Class<?> type) throws ReflectiveOperationException {
        Constructor<?> constructor = type.getDeclaredConstructor();
        constructor.setAccessible(true);
        return constructor.newInstance();
    }
}
