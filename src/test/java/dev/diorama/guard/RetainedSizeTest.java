package dev.diorama.guard;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RetainedSizeTest {
    private record Holder(String name, List<double[]> arrays) {}

    private static final int LARGE = 8000;

    private final RetainedSize size = new RetainedSize(() -> 0);
    private final double[] shared = new double[LARGE / Double.BYTES];

    @Test
    void whatTwoValuesShareCountsOnceAndGoesWithTheLast() {
        Holder one = new Holder("one", List.of(shared));
        Holder another = new Holder("another", List.of(shared, shared));
        List.of(one, another, one).forEach(size::retain);
        assertThat(size.bytes()).isBetween((long) LARGE, LARGE + 1000L);

        assertThat(Stream.of(one, one).map(size::release)).containsExactly(false, true);
        assertThat(size.bytes()).isGreaterThan(LARGE);
        size.release(another);
        assertThat(size.bytes()).isZero();
    }

    @Test
    void aValueThatHoldsItselfIsWeighedOnce() {
        Object[] cycle = {shared, null};
        cycle[1] = cycle;
        assertThat(RetainedSize.of(cycle)).isBetween((long) LARGE, LARGE + 1000L);
    }

    @Test
    void aReplacedValueStaysChargedWhileAReaderMayHaveIt() {
        size.retain(shared);
        size.settle();
        Runnable reader = size.lease();
        size.release(shared);
        double[] later = new double[LARGE];
        size.retain(later);
        size.settle();
        size.release(later);
        size.settle();
        assertThat(size.account.bytes()).isBetween((long) LARGE, LARGE + 1000L);
        reader.run();
        assertThat(size.account.bytes()).isZero();
    }
}
