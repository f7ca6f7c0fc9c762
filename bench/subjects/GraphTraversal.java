package subjects;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;

/** Depth-first and breadth-first walks of a directed graph, given as an adjacency matrix. */
public class GraphTraversal {
    private final int[][] edges;

    public GraphTraversal(int[][] edges) {
        for (int[] row : edges) {
            if (row == null || row.length != edges.length) {
                throw new IllegalArgumentException("not square");
            }
        }
        this.edges = edges;
    }

    public List<Integer> depthFirst(int start) {
        checkNode(start);
        List<Integer> order = new ArrayList<>();
        visit(start, new boolean[edges.length], order);
        return order;
    }

    /** Returns the number of edges from the start to each node, or -1 where there is no path. */
    public int[] breadthFirst(int start) {
        checkNode(start);
        int[] level = new int[edges.length];
        Arrays.fill(level, -1);
        level[start] = 0;
        Queue<Integer> queue = new ArrayDeque<>();
        queue.add(start);
        while (!queue.isEmpty()) {
            int node = queue.remove();
            for (int next = 0; next < edges.length; next++) {
                if (edges[node][next] != 0 && level[next] < 0) {
                    level[next] = level[node] + 1;
                    queue.add(next);
                }
            }
        }
        return level;
    }

    /** Names the shape of a graph of four or more nodes, as seen from the start. */
    public String shapeFrom(int start) {
        if (edges.length < 4) {
            return "small";
        }
        int farthest = 0;
        for (int level : breadthFirst(start)) {
            if (level < 0) {
                return "disconnected";
            }
            farthest = Math.max(farthest, level);
        }
        if (farthest == 1) {
            return "hub";
        }
        if (farthest == edges.length - 1) {
            int last = depthFirst(start).get(farthest);
            return edges[last][start] != 0 ? "ring" : "line";
        }
        return "mesh";
    }

    private void visit(int node, boolean[] seen, List<Integer> order) {
        seen[node] = true;
        order.add(node);
        for (int next = 0; next < edges.length; next++) {
            if (edges[node][next] != 0 && !seen[next]) {
                visit(next, seen, order);
            }
        }
    }

    private void checkNode(int node) {
        if (node < 0 || node >= edges.length) {
            throw new IndexOutOfBoundsException("no node " + node);
        }
    }
}
