package witness;

import static witness.Witness.fails;
import static witness.Witness.ints;

import subjects.BinaryTree;
import subjects.BinaryTree.Node;
import subjects.ConnectedComponents;
import subjects.Dijkstra;
import subjects.GraphTraversal;
import subjects.MatrixAnalyzer;
import subjects.SinglyLinkedList;

/** Inputs for the subjects that work on lists, trees, matrices and graphs. */
final class Structures {
    private Structures() {}

    static void run() {
        binaryTree();
        connectedComponents();
        dijkstra();
        graphTraversal();
        matrixAnalyzer();
        singlyLinkedList();
    }

    private static void binaryTree() {
        int[][] insertions = {{}, {1, 2, 3}, {2, 1, 3, 4, 4}, {4, 2, 6, 1, 3, 5, 7}, {500, 300, 200}, {200, 300, 500}};
        for (int[] values : insertions) {
            BinaryTree tree = new BinaryTree(null);
            for (int value : values) {
                tree.insert(value);
            }
            tree.preOrder();
            tree.shape();
            tree.hasFullPath();
        }
        Node leaf = new Node(0, null, null);
        Node twig = new Node(0, leaf, leaf);
        new BinaryTree(new Node(0, twig, twig)).shape();
    }

    private static void connectedComponents() {
        fails(() -> new ConnectedComponents(graph("01", "00")));
        new ConnectedComponents(graph("00", "00")).hasTwins();
        new ConnectedComponents(graph("0100", "1000", "0001", "0010")).hasTwins();
        ConnectedComponents triangle = new ConnectedComponents(graph("011", "101", "110"));
        triangle.count();
        fails(() -> triangle.countWithCycle(2));
        fails(() -> triangle.countWithCycle(7));
        triangle.countWithCycle(3);
        new ConnectedComponents(graph("010", "101", "010")).countWithCycle(3);
    }

    private static void dijkstra() {
        fails(() -> Dijkstra.distances(graph(), -1));
        fails(() -> Dijkstra.distances(graph(), 0));
        fails(() -> Dijkstra.distances(graph("00"), 0));
        fails(() -> Dijkstra.distances(new int[][] {{-1}}, 0));
        Dijkstra.distances(graph("0"), 0);
        Dijkstra.describeRoute(graph("00", "00"), 0, 1);
        Dijkstra.describeRoute(graph("0109", "0010", "0001", "0000"), 0, 3);
        for (int target = 1; target < 4; target++) {
            Dijkstra.describeRoute(graph("0100", "1010", "0001", "0000"), 0, target);
        }
        Dijkstra.describeRoute(new int[][] {{0, 42_000, 0}, {0, 0, 195}, {0, 0, 0}}, 0, 2);
        Dijkstra.isReachable(graph("011", "100", "000"), 0, 2);
    }

    private static void graphTraversal() {
        fails(() -> new GraphTraversal(new int[1][]));
        fails(() -> new GraphTraversal(graph("00")));
        GraphTraversal single = new GraphTraversal(graph("0"));
        fails(() -> single.depthFirst(-1));
        fails(() -> single.depthFirst(1));
        single.shapeFrom(0);
        new GraphTraversal(new int[4][4]).shapeFrom(0);
        new GraphTraversal(graph("0111", "0000", "0000", "0000")).shapeFrom(0);
        new GraphTraversal(graph("0100", "0010", "0001", "0000")).shapeFrom(0);
        new GraphTraversal(graph("0100", "0010", "0001", "1000")).shapeFrom(0);
        new GraphTraversal(graph("0110", "0001", "0000", "0000")).shapeFrom(0);
    }

    private static void matrixAnalyzer() {
        fails(() -> new MatrixAnalyzer(null));
        fails(() -> new MatrixAnalyzer(graph()));
        fails(() -> new MatrixAnalyzer(graph("0", "00")));
        int[][][] matrices = {
            graph("000", "000"), graph("10", "01"), graph("01", "10"), graph("276", "951", "438"),
            graph("000", "000", "000"), graph("100", "100", "100"), graph("000", "010", "000"),
            graph("000", "010", "010"), graph("000", "110", "000"), graph("000", "011", "000"),
        };
        for (int[][] cells : matrices) {
            MatrixAnalyzer analyzer = new MatrixAnalyzer(cells);
            analyzer.isSymmetric();
            analyzer.commonSum();
            analyzer.peaks();
            analyzer.cornerIsUnimodular();
        }
    }

    private static void singlyLinkedList() {
        SinglyLinkedList empty = new SinglyLinkedList();
        fails(() -> empty.insert(-1, 0));
        fails(() -> empty.insert(1, 0));
        fails(empty::middle);
        int[][] contents = {ints(1, 2, 3), ints(1, 2, 3, 4), ints(21, 1, 2, 3), ints(21, 22, 23, 24), ints(21, 22, 43, 65)};
        for (int[] values : contents) {
            SinglyLinkedList list = new SinglyLinkedList();
            for (int value : values) {
                list.add(value);
            }
            list.growsLikeFibonacci();
            list.middle();
            list.reverse();
            list.delete(3);
            list.toString();
        }
    }

    /** Returns a matrix with one cell for each digit. */
    private static int[][] graph(String... rows) {
        int[][] cells = new int[rows.length][];
        for (int i = 0; i < rows.length; i++) {
            cells[i] = ints(rows[i].chars().map(digit -> digit - '0').toArray());
        }
        return cells;
    }
}
