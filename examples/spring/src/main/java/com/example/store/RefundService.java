package com.example.store;

import java.time.Clock;
import java.time.Duration;
import java.util.NoSuchElementException;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.stereotype.Service;

@Service
public class RefundService {
    private static final Duration WINDOW = Duration.ofDays(30);

    @Autowired
    private OrderRepository orders;

    @Autowired
    private PaymentClient payments;

    @Autowired
    private Clock clock;

    public boolean refund(long id) throws PaymentException {
        Order order = orders.findById(id).orElseThrow(() -> new NoSuchElementException("no order " + id));
        switch (order.getStatus()) {
            case NEW -> {
                orders.deleteById(id);
                return true;
            }
            case CANCELLED -> throw new IllegalStateException("already cancelled");
            default -> {
                if (order.getPlacedAt().plus(WINDOW).isBefore(clock.instant()) || !payments.charge(order.getCustomer(), -order.getCents())) {
                    return false;
                }
            }
        }
        order.setStatus(Order.Status.CANCELLED);
        orders.save(order);
        return true;
    }
}
