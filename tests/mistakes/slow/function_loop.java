// TLE: goes to this line
class Solution {
    public long solution(int[] a) {
        long x = 1;
        for (long i = 0; i < 20000000000L; i++) x = x * 31 + i;  // here
        return x;
    }
}
