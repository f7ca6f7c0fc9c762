package subjects;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The components of an undirected graph, given as a symmetric adjacency matrix. */
public class ConnectedComponents {
    private final int[][] edges;
    private final List<List<Integer>> components = new ArrayList<>();

    public ConnectedComponents(int[][] edges) {
        GraphTraversal traversal = new GraphTraversal(edges);
        for (int i = 0; i < edges.length; i++) {
            for (int j = 0; j < i; j++) {
                if ((edges[i][j] == 0) != (edges[j][i] == 0)) {
                    throw new IllegalArgumentException("one-way edge between " + i + " and " + j);
                }
            }
        }
        this.edges = edges;
        boolean[] placed = new boolean[edges.length];
        for (int node = 0; node < edges.length; node++) {
            if (!placed[node]) {
                List<Integer> component = traversal.depthFirst(node);
                for (int member : component) {
                    placed[member] = true;
                }
                components.add(component);
            }
        }
    }

    public int count() {
        return components.size();
    }

    /** Tells whether two components of more than one node are of the same size. */
    public boolean hasTwins() {
        Map<Integer, Integer> bySize = new HashMap<>();
        for (List<Integer> component : components) {
            int seen = bySize.getOrDefault(component.size(), 0);
            if (seen > 0 && component.size() > 1) {
                return true;
            }
            bySize.put(component.size(), seen + 1);
        }
        return false;
    }

    /** Counts the components that hold a simple cycle of the given length. */
    public int countWithCycle(int length) {
        if (length < 3 || length > 6) {
            throw new IllegalArgumentException("length " + length);
        }
        int count = 0;
        for (List<Integer> component : components) {
            for (int start : component) {
                if (closesCycle(start, start, length, new boolean[edges.length])) {
                    count++;
                    break;
                }
            }
        }
        return count;
    }

    private boolean closesCycle(int start, int node, int remaining, boolean[] onPath) {
        if (remaining == 1) {
            return edges[node][start] != 0;
        }
        onPath[node] = true;
        for (int next = 0; next < edges.length; next++) {
            if (edges[node][next] != 0 && !onPath[next] && closesCycle(start, next, remaining - 1, onPath)) {
                return true;
            }
        }
        onPath[node] = false;
        return false;
    }
}
