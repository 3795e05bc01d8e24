package dev.diorama.guard;

/** Apart from {@link Caller}, whose fields would be public. */
final class CurrentCaller {
    static final ThreadLocal<Caller> OF_THREAD = ThreadLocal.withInitial(() -> Caller.NONE);

    private CurrentCaller() {}
}
