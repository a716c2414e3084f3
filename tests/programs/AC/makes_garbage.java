class Churn {
    static volatile byte[] last;

    public static void main(String[] arguments) {
        for (int i = 0; i < 5000; i++) last = new byte[100000];
        System.out.println(3);
    }
}
