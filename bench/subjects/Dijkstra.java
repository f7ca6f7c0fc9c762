package subjects;

import java.util.Arrays;

/** Shortest paths in a directed graph. A weight of 0 in the matrix means no edge. */
public class Dijkstra {
    public static final long UNREACHABLE = Long.MAX_VALUE;

    public static long[] distances(int[][] weights, int source) {
        long[] distance = new long[weights.length];
        search(weights, source, distance);
        return distance;
    }

    public static String describeRoute(int[][] weights, int source, int target) {
        long[] distance = new long[weights.length];
        int[] previous = search(weights, source, distance);
        if (distance[target] == UNREACHABLE) {
            return "no route";
        }
        int hops = 0;
        for (int node = target; node != source; node = previous[node]) {
            hops++;
        }
        if (hops >= 3) {
            return weights[source][target] != 0 ? "detour beats the direct road" : "long way";
        }
        if (hops == 2 && distance[target] == 42_195) {
            return "marathon";
        }
        return hops + " hops, length " + distance[target];
    }

    public static boolean isReachable(int[][] weights, int source, int target) {
        return reaches(weights, source, target, new boolean[weights.length]);
    }

    /** Fills in the distances, and returns the node before each one on its shortest path. */
    private static int[] search(int[][] weights, int source, long[] distance) {
        int n = weights.length;
        if (source < 0 || source >= n) {
            throw new IllegalArgumentException("no node " + source);
        }
        int[] previous = new int[n];
        boolean[] settled = new boolean[n];
        Arrays.fill(distance, UNREACHABLE);
        distance[source] = 0;
        for (int node = source; node >= 0; node = nearest(distance, settled)) {
            if (weights[node].length != n) {
                throw new IllegalArgumentException("not square");
            }
            settled[node] = true;
            for (int next = 0; next < n; next++) {
                int weight = weights[node][next];
                if (weight < 0) {
                    throw new IllegalArgumentException("negative weight");
                }
                if (weight > 0 && distance[node] + weight < distance[next]) {
                    distance[next] = distance[node] + weight;
                    previous[next] = node;
                }
            }
        }
        return previous;
    }

    private static int nearest(long[] distance, boolean[] settled) {
        int nearest = -1;
        long least = UNREACHABLE;
        for (int node = 0; node < distance.length; node++) {
            if (!settled[node] && distance[node] < least) {
                nearest = node;
                least = distance[node];
            }
        }
        return nearest;
    }

    private static boolean reaches(int[][] weights, int node, int target, boolean[] seen) {
        if (node == target) {
            return true;
        }
        seen[node] = true;
        for (int next = 0; next < weights.length; next++) {
            if (weights[node][next] != 0 && !seen[next] && reaches(weights, next, target, seen)) {
                return true;
            }
        }
        return false;
    }
}
