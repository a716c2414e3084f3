import java.util.Scanner;

// public class Decoy
public class Adder {
    public static class Inner {}

    public static void main(String[] arguments) {
        Scanner in = new Scanner(System.in);
        System.out.println(in.nextInt() + in.nextInt());
    }
}
