import java.io.File;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Starts the class that has main, whatever it is called. */
public class JudgeMain {
    public static void main(String[] arguments) throws Throwable {
        Method entry = null;
        for (String name : classNames()) {
            Class<?> type = Class.forName(name, false, JudgeMain.class.getClassLoader());
            try {
                Method main = type.getDeclaredMethod("main", String[].class);
                if (Modifier.isStatic(main.getModifiers()) && rank(main) > rank(entry)) entry = main;
            } catch (NoSuchMethodException noMain) {
                continue;
            }
        }
        if (entry == null) throw new NoSuchMethodError("no class has a static main(String[])");
        entry.setAccessible(true);
        try {
            entry.invoke(null, (Object) arguments);
        } catch (InvocationTargetException wrapped) {
            throw unwrapped(wrapped);
        } catch (ExceptionInInitializerError wrapped) {
            throw unwrapped(wrapped);
        }
    }

    static Throwable unwrapped(Throwable error) {
        boolean wraps =
                error instanceof InvocationTargetException
                        || error instanceof ExceptionInInitializerError;
        return wraps && error.getCause() != null ? unwrapped(error.getCause()) : error;
    }

    private static int rank(Method main) {
        if (main == null || main.getDeclaringClass() == JudgeMain.class) return 0;
        Class<?> type = main.getDeclaringClass();
        if (type.getName().equals("JudgeCall")) return 4;
        if (type.getName().equals("Main")) return 3;
        return Modifier.isPublic(type.getModifiers()) ? 2 : 1;
    }

    static List<String> classNames() {
        List<String> names = new ArrayList<>();
        collect(new File(System.getProperty("java.class.path")), "", names);
        Collections.sort(names);
        return names;
    }

    // No + on strings and no lambdas: their first use costs the solution tens of milliseconds.
    private static void collect(File folder, String prefix, List<String> names) {
        for (File file : folder.listFiles()) {
            String name = prefix.concat(file.getName());
            if (file.isDirectory()) collect(file, name.concat("."), names);
            else if (name.endsWith(".class")) names.add(name.substring(0, name.lastIndexOf('.')));
        }
    }
}
