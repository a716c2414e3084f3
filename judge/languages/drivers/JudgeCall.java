import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileOutputStream;
import java.io.IOException;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedList;
import java.util.List;

/** Calls Solution.solution with arguments typed by reflection. The runner's calls.py describes the exchange. */
class JudgeCall {
    private static final class Refusal extends Exception {
        final String tag;

        Refusal(String tag, String reason) {
            super(reason);
            this.tag = tag;
        }
    }

    private static List<String> names;
    private static byte[] words;
    private static int at, argument;
    private static long driverNanos;

    public static void main(String[] paths) throws Exception {
        names = Arrays.asList(paths).subList(2, paths.length);
        try {
            reply(paths[1], "returned", call(paths[0]));
        } catch (Refusal refusal) {
            reply(paths[1], refusal.tag, refusal.getMessage());
        }
    }

    private static void reply(String path, String tag, String body) throws IOException {
        StringBuilder head = new StringBuilder(tag).append(' ').append(driverNanos / 1e9);
        try (FileOutputStream result = new FileOutputStream(path)) {
            result.write(head.append('\n').toString().getBytes(UTF_8));
            result.write(body.getBytes(UTF_8));
        }
    }

    private static String call(String argumentsPath) throws Exception {
        long started = System.nanoTime();
        words = Files.readAllBytes(Paths.get(argumentsPath));
        Object[] values = new Object[size(nextWord())];
        Method method = takeArguments(values);
        words = null;
        driverNanos = System.nanoTime() - started;

        Object instance = null;
        if (!Modifier.isStatic(method.getModifiers())) {
            Constructor<?> constructor = method.getDeclaringClass().getDeclaredConstructor();
            constructor.setAccessible(true);
            instance = constructor.newInstance();
        }
        method.setAccessible(true);
        Object value = method.invoke(instance, values);

        started = System.nanoTime();
        StringBuilder json = new StringBuilder();
        give(value, json, 0);
        driverNanos += System.nanoTime() - started;
        return json.toString();
    }

    /** Fills values for the first overload that they fit, and returns that overload. */
    private static Method takeArguments(Object[] values) throws Exception {
        Refusal refusal = new Refusal("missing", "no class Solution has a method solution");
        int first = at;
        for (Method method : overloads()) {
            int count = method.getParameterCount();
            if (Modifier.isPrivate(method.getModifiers())) {
                if (refusal.tag.equals("missing")) refusal = new Refusal("wrong-type", "solution is private, so the site cannot call it");
            } else if (count == values.length) {
                try {
                    at = first;
                    argument = 0;
                    Type[] types = method.getGenericParameterTypes();
                    while (argument < count) {
                        int place = placeOf(argument++, method);
                        values[place] = take(types[place]);
                    }
                    return method;
                } catch (Refusal wrongType) {
                    refusal = wrongType;
                }
            } else if (refusal.tag.equals("missing")) {
                refusal = new Refusal("wrong-count", "solution takes " + count + (count == 1 ? " argument" : " arguments"));
            }
        }
        throw refusal;
    }

    /** Of the parameter that gets the argument with this index. */
    private static int placeOf(int index, Method method) {
        if (names.isEmpty()) return index;
        List<String> own = new ArrayList<>();
        for (Parameter parameter : method.getParameters()) own.add(parameter.getName());
        return own.containsAll(names) && names.containsAll(own) ? own.indexOf(names.get(index)) : index;
    }

    /** Best first. Reflection lists methods in no fixed order. */
    private static List<Method> overloads() throws Exception {
        List<Method> methods = new ArrayList<>();
        for (String name : JudgeMain.classNames()) {
            if (!name.equals("Solution") && !name.endsWith(".Solution")) continue;
            Class<?> type = Class.forName(name, false, JudgeCall.class.getClassLoader());
            for (Method method : type.getDeclaredMethods()) {
                if (!method.getName().equals("solution")) continue;
                int place = 0;
                while (place < methods.size() && rank(methods.get(place)) <= rank(method)) place++;
                methods.add(place, method);
            }
        }
        return methods;
    }

    /** Public before others, and then as Java chooses for literals: int before long and double. */
    private static int rank(Method method) {
        int rank = Modifier.isPublic(method.getModifiers()) ? 0 : 1000;
        for (Class<?> type : method.getParameterTypes()) {
            while (type.isArray()) type = type.getComponentType();
            boolean isLiteral = type == int.class || type == String.class || type == boolean.class;
            rank += isLiteral ? 0 : type == long.class ? 1 : type == double.class ? 2 : 3;
        }
        return method.getReturnType() == void.class ? rank + 2000 : rank;
    }

    private static String nextWord() {
        int start = at;
        while (words[at] != ' ') at++;
        return new String(words, start, at++ - start, UTF_8);
    }

    private static Class<?> erased(Type type) {
        if (type instanceof ParameterizedType) return erased(((ParameterizedType) type).getRawType());
        if (!(type instanceof GenericArrayType)) return type instanceof Class ? (Class<?>) type : Void.class;
        return Array.newInstance(erased(((GenericArrayType) type).getGenericComponentType()), 0).getClass();
    }

    private static Object take(Type type) throws Refusal {
        String word = nextWord();
        Object value;
        try {
            value = word.startsWith("[") ? list(type, size(word))
                    : word.startsWith("\"") ? text(type, size(word))
                    : scalar(type, word);
        } catch (NumberFormatException tooLargeOrNoNumber) {
            value = null;
        }
        if (value != null) return value;
        String found = word.startsWith("[") ? "a list" : word.startsWith("\"") ? "a string" : word;
        String wanted = erased(type).getSimpleName();
        throw new Refusal("wrong-type", "argument " + argument + " has " + found + " where solution takes " + wanted);
    }

    private static int size(String word) {
        return Integer.parseInt(word.substring(1));
    }

    private static Object list(Type type, int length) throws Refusal {
        Class<?> kind = erased(type);
        if (kind.isArray()) {
            Type item = type instanceof GenericArrayType
                    ? ((GenericArrayType) type).getGenericComponentType()
                    : kind.getComponentType();
            Object array = Array.newInstance(kind.getComponentType(), length);
            for (int i = 0; i < length; i++) Array.set(array, i, take(item));
            return array;
        }
        List<Object> list = kind.isAssignableFrom(ArrayList.class) ? new ArrayList<>() : new LinkedList<>();
        if (!kind.isInstance(list) || !(type instanceof ParameterizedType)) return null;
        Type item = ((ParameterizedType) type).getActualTypeArguments()[0];
        for (int i = 0; i < length; i++) list.add(take(item));
        return list;
    }

    private static Object text(Type type, int bytes) {
        String text = new String(words, at, bytes, UTF_8);
        at += bytes + 1;
        if (type == String.class) return text;
        boolean isChar = type == char.class || type == Character.class;
        return isChar && text.length() == 1 ? (Object) text.charAt(0) : null;
    }

    private static Object scalar(Type type, String word) {
        if (type == int.class || type == Integer.class) return Integer.valueOf(word);
        if (type == long.class || type == Long.class) return Long.valueOf(word);
        if (type == short.class || type == Short.class) return Short.valueOf(word);
        if (type == byte.class || type == Byte.class) return Byte.valueOf(word);
        if (type == double.class || type == Double.class) return Double.valueOf(word);
        if (type == float.class || type == Float.class) return Float.valueOf(word);
        boolean isBoolean = type == boolean.class || type == Boolean.class;
        return isBoolean && (word.equals("true") || word.equals("false")) ? Boolean.valueOf(word) : null;
    }

    private static void give(Object value, StringBuilder json, int depth) throws Refusal {
        if (depth > 1000) throw new Refusal("not-json", "a value that holds itself or is nested too deeply");
        if (value instanceof Collection) value = ((Collection<?>) value).toArray();
        if (value == null || value instanceof Number || value instanceof Boolean) {
            json.append(value);
        } else if (value instanceof CharSequence || value instanceof Character) {
            json.append('"');
            for (char unit : value.toString().toCharArray()) {
                if (unit >= ' ' && unit != '"' && unit != '\\') json.append(unit);
                else json.append("\\u00").append(unit >> 4).append(Integer.toHexString(unit & 15));
            }
            json.append('"');
        } else if (value.getClass().isArray()) {
            json.append('[');
            for (int i = 0, length = Array.getLength(value); i < length; i++) {
                if (i > 0) json.append(',');
                give(Array.get(value, i), json, depth + 1);
            }
            json.append(']');
        } else {
            String name = "a " + value.getClass().getSimpleName();
            throw new Refusal("not-json", depth == 0 ? name : "a value that holds " + name);
        }
    }
}
