package shop;

public abstract class Basket {
    @Override
    public String toString() {
        return "basket";
    }
}
