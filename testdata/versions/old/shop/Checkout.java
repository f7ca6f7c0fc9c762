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
            bank.charge(account, (long) price * quantity);
        }
    }

    public void close(String account) {
        bank.audit(account, java.time.Instant.now());
    }

    public String status() {
        return bank.isOpen() ? "open: " + bank.isOpen() : "closed";
    }
}
