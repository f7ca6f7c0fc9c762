package com.example.store;

import java.time.Clock;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.lang.NonNull;
import org.springframework.stereotype.Service;

@Service
public class CheckoutService {
    public record OrderPaid(String customer, long cents) {}

    private final OrderRepository orders;
    private final DiscountService discounts;
    private final PaymentClient payments;
    private final ApplicationEventPublisher events;
    private final Clock clock;

    public CheckoutService(OrderRepository orders, DiscountService discounts, PaymentClient payments, ApplicationEventPublisher events, Clock clock) {
        this.orders = orders;
        this.discounts = discounts;
        this.payments = payments;
        this.events = events;
        this.clock = clock;
    }

    public Order checkOut(@NonNull String customer, long cents, String coupon) {
        if (cents <= 0 || cents > 5_000_000) {
            throw new IllegalArgumentException("the amount is out of range");
        }
        long due = cents - cents * discounts.percentFor(customer, coupon) / 100;
        Order order = new Order(customer, due, clock.instant());
        try {
            order.setStatus(payments.charge(customer, due) ? Order.Status.PAID : Order.Status.CANCELLED);
        } catch (PaymentException e) {
            return orders.save(order); // It stays new, and is charged later.
        }
        if (order.getStatus() == Order.Status.PAID) {
            events.publishEvent(new OrderPaid(customer, due));
        }
        return orders.save(order);
    }
}
