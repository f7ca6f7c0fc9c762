package wiring;

/** Goes through its states in one order only. */
public final class Parcel {
    private int stage;

    public void pack() {
        advance(0);
    }

    public void ship() {
        advance(1);
    }

    public void deliver() {
        advance(2);
    }

    public boolean isDelivered() {
        return stage == 3;
    }

    private void advance(int from) {
        if (stage != from) {
            throw new IllegalStateException("out of order");
        }
        stage++;
    }
}
