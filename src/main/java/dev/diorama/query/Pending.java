package dev.diorama.query;

/** The rest of a query, once it has copied what it needs from the scene. It is to be finished outside the lock. */
@FunctionalInterface
public interface Pending<T> {
    T finish();
}
