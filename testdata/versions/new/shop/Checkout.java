package shop;

public class Checkout {
    public interface Bank {
        boolean isOpen();

        void charge(String account, long cents);

        void audit(String account, java.time.Instant when);
    }

    private final Bank bank;

    public Checkout(Bank bank) {
        this.bank = bank;
    }

    public void pay(String account, int price, int quantity) {
        if (bank.isOpen()) {
            bank.charge(account, price * quantity);
        }
    }

    public void close(String account) {
    }

    public String status() {
        boolean open = bank.isOpen();
        return open ? "open: " + open : "closed";
    }
}
