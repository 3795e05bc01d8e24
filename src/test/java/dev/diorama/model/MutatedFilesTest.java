package dev.diorama.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.guard.Limits;
import dev.diorama.guard.Refusal;
import java.util.Base64;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Cut, flipped and inflated copies of each format. {@code -Dseeds=100} makes it a long run. */
class MutatedFilesTest {
    private static final Limits SMALL = new Limits(1 << 20, 64, 1 << 20, 16 << 20, 5000, 50, 512);
    private static final Set<String> NATIVE = Set.of("dae", "glb draco", "glb meshopt", "glb ktx2");

    @TestFactory
    Stream<DynamicTest> eachLoadsOrIsRefused() {
        return DynamicTest.stream(TestFiles.all().entrySet().stream(), Map.Entry::getKey, file -> {
            int rounds = (NATIVE.contains(file.getKey()) ? 40 : 400) * Integer.getInteger("seeds", 1);
            Mutations mutations = new Mutations(file.getKey().hashCode());
            int refused = 0;
            for (int round = 0; round < rounds; round++) {
                byte[] mutated = mutations.of(file.getValue());
                try {
                    Models.read(mutated, SMALL);
                } catch (Refusal refusal) {
                    assertThat(refusal.kind()).as(refusal.detail()).isIn(Refusal.Kind.INVALID, Refusal.Kind.TOO_LARGE);
                    refused++;
                } catch (RuntimeException e) {
                    throw new AssertionError(
                            "Round " + round + ": " + Base64.getEncoder().encodeToString(mutated), e);
                }
            }
            assertThat(refused).isBetween(1, rounds - 1);
        });
    }
}
