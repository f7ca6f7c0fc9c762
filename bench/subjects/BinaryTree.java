package subjects;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** A binary tree of any shape, which callers build from nodes. */
public class BinaryTree {
    public static final class Node {
        final int value;
        final Node left;
        final Node right;

        public Node(int value, Node left, Node right) {
            this.value = value;
            this.left = left;
            this.right = right;
        }
    }

    private Node root;

    public BinaryTree(Node root) {
        this.root = root;
    }

    /** Adds a value where a search tree would hold it. */
    public void insert(int value) {
        root = insert(root, value);
    }

    public List<Integer> inOrder() {
        List<Integer> values = new ArrayList<>();
        Deque<Node> ancestors = new ArrayDeque<>();
        Node node = root;
        while (node != null || !ancestors.isEmpty()) {
            if (node != null) {
                ancestors.push(node);
                node = node.left;
            } else {
                node = ancestors.pop();
                values.add(node.value);
                node = node.right;
            }
        }
        return values;
    }

    public String preOrder() {
        return preOrder(root);
    }

    public int height() {
        return height(root);
    }

    public boolean isSearchTree() {
        List<Integer> values = inOrder();
        for (int i = 1; i < values.size(); i++) {
            if (values.get(i - 1) >= values.get(i)) {
                return false;
            }
        }
        return true;
    }

    public String shape() {
        int height = height();
        if (height < 3) {
            return "small";
        }
        int size = inOrder().size();
        if (size == (1 << height) - 1) {
            return isSearchTree() ? "perfect search tree" : "perfect";
        }
        return size == height ? "chain" : "irregular";
    }

    /** Tells whether a tree of three or more levels has a path from root to leaf that adds up to 1000. */
    public boolean hasFullPath() {
        return height() >= 3 && hasPath(root, 1_000);
    }

    private static Node insert(Node node, int value) {
        if (node == null) {
            return new Node(value, null, null);
        }
        if (value < node.value) {
            return new Node(node.value, insert(node.left, value), node.right);
        }
        return value == node.value ? node : new Node(node.value, node.left, insert(node.right, value));
    }

    private static String preOrder(Node node) {
        return node == null ? "." : "(" + node.value + " " + preOrder(node.left) + " " + preOrder(node.right) + ")";
    }

    private static int height(Node node) {
        return node == null ? 0 : 1 + Math.max(height(node.left), height(node.right));
    }

    private static boolean hasPath(Node node, int remaining) {
        if (node == null) {
            return false;
        }
        if (node.left == null && node.right == null) {
            return node.value == remaining;
        }
        return hasPath(node.left, remaining - node.value) || hasPath(node.right, remaining - node.value);
    }
}
