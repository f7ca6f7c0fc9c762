package com.example.store;

import jakarta.validation.Valid;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.Positive;
import java.time.Instant;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ResponseStatusException;

@RestController
@RequestMapping("/orders")
public class OrderController {
    private static final long LIMIT_CENTS = 500_000;

    private final OrderRepository orders;

    public OrderController(OrderRepository orders) {
        this.orders = orders;
    }

    public record NewOrder(@NotBlank String customer, @Positive long cents) {}

    public record Summary(String customer, long cents, Order.Status status) {}

    @GetMapping("/{id}")
    public ResponseEntity<Summary> find(@PathVariable("id") long id) {
        return ResponseEntity.of(orders.findById(id).map(OrderController::summarize));
    }

    @PostMapping
    public ResponseEntity<Summary> place(@Valid @RequestBody NewOrder request) {
        if (request.cents() > LIMIT_CENTS) {
            throw new ResponseStatusException(HttpStatus.FORBIDDEN, "over the limit");
        }
        Order order = orders.save(new Order(request.customer(), request.cents(), Instant.now()));
        return ResponseEntity.status(HttpStatus.CREATED).body(summarize(order));
    }

    private static Summary summarize(Order order) {
        return new Summary(order.getCustomer(), order.getCents(), order.getStatus());
    }
}
