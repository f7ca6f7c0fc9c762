package com.example.store;

import org.springframework.lang.NonNull;
import org.springframework.stereotype.Service;

@Service
public class DiscountService {
    private final OrderRepository orders;

    public DiscountService(OrderRepository orders) {
        this.orders = orders;
    }

    public int percentFor(@NonNull String customer, String coupon) {
        long spent = orders.findByCustomer(customer).stream()
                .filter(order -> order.getStatus() == Order.Status.SHIPPED)
                .mapToLong(Order::getCents)
                .sum();
        int percent = spent >= 100_000 ? 10 : spent >= 25_000 ? 5 : 0;
        if (coupon != null && coupon.startsWith("SAVE-") && coupon.length() == 9) {
            percent += 3;
        }
        return percent;
    }
}
