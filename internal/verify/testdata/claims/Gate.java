package claims;

/** Its assertion fails only after a sequence of calls. */
public class Gate {
    private int code, turns;

    public void turn(int by) { if (by == 4711 + turns) turns++; }
    public void enter(int digits) { code = digits; }
    void pass() { assert turns != 2 || code != 90210; }
}
