package dev.diorama.render.gpu;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class DeviceCacheTest {
    private final DeviceCache roomForTwo = new DeviceCache(() -> 250);
    private final List<String> uploads = new ArrayList<>();
    private final Set<String> onDevice = new HashSet<>();

    private record Blob(String name, long bytes, Set<String> onDevice) implements DeviceCache.Resource {
        @Override
        public void delete() {
            onDevice.remove(name);
        }
    }

    @Test
    void theLeastRecentlyUsedMakesRoom() {
        for (String name : List.of("a", "b", "a", "c", "a")) {
            use(name);
            roomForTwo.finishPicture();
        }

        assertThat(uploads).containsExactly("a", "b", "c");
        assertThat(onDevice).containsExactlyInAnyOrder("a", "c");
    }

    @Test
    void aPictureOverTheBudgetKeepsOnlyWhatItsCurrentCallNeeds() {
        roomForTwo.getForPicture("sky", Blob.class, () -> upload("sky"));
        for (String name : List.of("a", "b", "c")) {
            roomForTwo.startCall();
            use(name);
            assertThat(onDevice).containsExactlyInAnyOrder("sky", name);
        }
    }

    @Test
    void aCallOverTheBudgetKeepsWhatItNeeds() {
        use("old");
        roomForTwo.finishPicture();

        List.of("a", "b", "c", "a", "b", "c").forEach(this::use);
        assertThat(uploads).containsExactly("old", "a", "b", "c");
        assertThat(onDevice).containsExactlyInAnyOrder("a", "b", "c");

        roomForTwo.finishPicture();
        assertThat(onDevice).containsExactlyInAnyOrder("b", "c");
    }

    private void use(String name) {
        roomForTwo.get(name, Blob.class, () -> upload(name));
    }

    private Blob upload(String name) {
        uploads.add(name);
        onDevice.add(name);
        return new Blob(name, 100, onDevice);
    }
}
