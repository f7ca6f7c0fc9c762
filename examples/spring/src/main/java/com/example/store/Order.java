package com.example.store;

import java.time.Instant;

public class Order {
    public enum Status { NEW, PAID, SHIPPED, CANCELLED }

    private final String customer;
    private final long cents;
    private final Instant placedAt;
    private Status status = Status.NEW;

    public Order(String customer, long cents, Instant placedAt) {
        this.customer = customer;
        this.cents = cents;
        this.placedAt = placedAt;
    }

    public String getCustomer() {
        return customer;
    }

    public long getCents() {
        return cents;
    }

    public Instant getPlacedAt() {
        return placedAt;
    }

    public Status getStatus() {
        return status;
    }

    public void setStatus(Status status) {
        this.status = status;
    }
}
