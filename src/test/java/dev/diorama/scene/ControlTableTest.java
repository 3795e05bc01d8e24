package dev.diorama.scene;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.scene.control.Control;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class ControlTableTest {
    private static final Control TEXT = new Control(Control.Type.TEXT, null, null, null, null, null, null, "");

    private final SceneGraph graph = new SceneGraph(Instant.EPOCH);
    private final SceneWriter writer = graph.writer();

    ControlTableTest() {
        List.of("b", "a").forEach(id -> writer.setControl(id, TEXT));
        writer.setControlValue("b", "first");
        writer.commit(1);
    }

    @Test
    void aRollbackLeavesNoTraceInTheOrderOrTheSettings() {
        List<ControlTable.Row> before = graph.controls().rows();

        writer.setControlValue("a", "sealed");
        writer.seal(2);
        writer.setControl("b", null);
        writer.setControl("b", TEXT);
        writer.setControlValue("b", "unsealed");
        writer.rollback();
        writer.commit(3);

        assertThat(graph.controls().rows()).isEqualTo(before);
        assertThat(graph.controls().settingsAfter(0)).containsExactly(new ControlTable.Setting("b", "first", 1));
    }

    @Test
    void aFloodOfOneControlTakesBoundedMemoryAndHidesNoOthersLastValue() {
        long[] bytes = new long[2];
        for (int revision = 2; revision < 4000; revision++) {
            writer.setControlValue("a", "x".repeat(500));
            writer.commit(revision);
            bytes[revision / 2000] = graph.size().bytes();
        }

        assertThat(bytes[1]).isEqualTo(bytes[0]).isGreaterThan(500_000);
        assertThat(graph.controls().settingsAfter(0))
                .hasSize(1025)
                .startsWith(new ControlTable.Setting("b", "first", 1));
    }

    @Test
    void aSnapshotKeepsTheOrderAndTheRevisions() {
        writer.setControlValue("a", "second");
        writer.commit(2);
        SceneGraph copy = new SceneGraph(Instant.EPOCH);

        graph.rows().controls.forEach(copy.writer()::restoreControl);
        copy.writer().commit(9);

        assertThat(copy.controls().rows()).isEqualTo(graph.controls().rows());
        assertThat(copy.controls().settingsAfter(1)).containsExactly(new ControlTable.Setting("a", "second", 2));
    }
}
