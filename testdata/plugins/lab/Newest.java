package lab;

import clew.search.*;

/** Gives all the weight to the targets that have not waited. */
public class Newest extends SearchHeuristic {
    public Newest(double weight) {
        super(weight);
        System.out.println("share " + weight);
    }

    @Override public void reset() { System.out.println("heuristic reset"); }
    @Override public <T extends SearchTarget> double calculateWeight(T target) { return Math.pow(1e-20, target.getWaitingTime()); }
}
