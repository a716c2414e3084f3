// says: undeclared.java:3
public class Main {
    int field = missing;
}
