import java.util.*;
import java.util.stream.*;

public class Main {
    record Edge(int to, long cost) {}

    public static void main(String[] arguments) {
        Scanner in = new Scanner(System.in);
        List<Edge> edges = new ArrayList<>();
        while (in.hasNextLong()) edges.add(new Edge(edges.size(), in.nextLong()));
        PriorityQueue<Edge> queue = new PriorityQueue<>(Comparator.comparingLong(Edge::cost));
        queue.addAll(edges);
        Map<Integer, Long> costs = queue.stream().collect(Collectors.toMap(Edge::to, Edge::cost));
        System.out.println("" + costs.values().stream().mapToLong(cost -> cost).sum());
    }
}
