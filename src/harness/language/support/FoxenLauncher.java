import java.io.*;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;

/** Starts a solution with System.out buffered, as it is on DMOJ. */
public class FoxenLauncher {
    public static void main(String[] args) throws Throwable {
        FileOutputStream file = new FileOutputStream(FileDescriptor.out);
        PrintStream out = new PrintStream(new BufferedOutputStream(file, 1 << 16));
        System.setOut(out);
        Runtime.getRuntime().addShutdownHook(new Thread(out::flush));
        Method main = Class.forName(args[0]).getMethod("main", String[].class);
        main.setAccessible(true);
        try {
            main.invoke(null, (Object) new String[0]);
        } catch (InvocationTargetException thrown) {
            throw thrown.getCause();
        }
    }
}
