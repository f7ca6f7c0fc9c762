package com.example.store;

import java.util.Map;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.stereotype.Component;
import org.springframework.web.client.RestClientException;
import org.springframework.web.client.RestTemplate;

@Component
public class PaymentClient {
    public record Receipt(boolean approved, String reference) {}

    private final RestTemplate rest;
    private final String url;

    public PaymentClient(RestTemplate rest, @Value("${payments.url}") String url) {
        this.rest = rest;
        this.url = url;
    }

    /** Returns whether the provider took the money, or with a negative amount gave it back. */
    public boolean charge(String customer, long cents) throws PaymentException {
        try {
            Receipt receipt = rest.postForObject(url + "/charges", Map.of("customer", customer, "cents", cents), Receipt.class);
            return receipt != null && receipt.approved();
        } catch (RestClientException e) {
            throw new PaymentException("the provider is unreachable", e);
        }
    }
}
