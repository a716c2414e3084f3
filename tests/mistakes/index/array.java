// RE: Index 5 out of bounds for length 5
public class Main {
    public static void main(String[] words) {
        int[] a = new int[5];
        System.out.println(a[a.length]);  // here
    }
}
