public class Main {
    public static void main(String[] arguments) throws Exception {
        if (System.getProperty("ONLINE_JUDGE") == null || System.getProperty("BOJ") == null) {
            System.setIn(new java.io.FileInputStream("input.txt"));
        }
        System.out.println(3);
    }
}
