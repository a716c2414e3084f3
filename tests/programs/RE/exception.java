// says: exception.java:4
public class Main {
    public static void main(String[] arguments) {
        System.out.println(arguments[3]);
    }
}
