package dev.diorama.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;

class AgreementTest {
    @Test
    void bothSidesListTheSameCubesInSmallScenes() {
        assertThat(Agreement.check(Layout.city(2, 2, 70), Moves.MOTIONS)).isBetween(0.02, 0.3);
        assertThat(Agreement.check(Layout.flat(3000), Moves.MOTIONS)).isBetween(0.08, 0.12);
        assertThat(Agreement.check(Layout.robots(12, 8), Moves.MOTIONS)).isBetween(0.02, 0.3);
    }

    @Test
    void aSideThatSkipsItsMovesOrLooksElsewhereIsCaught() {
        Layout layout = Layout.flat(1000);
        DioramaSide ours = new DioramaSide(layout);
        JmeSide theirs = new JmeSide(layout);
        ours.prepare(Moves.loop(layout, "still"));
        theirs.prepare(Moves.loop(layout, "still"));
        ours.frame(0);

        theirs.frame(1);
        assertThatThrownBy(() -> Agreement.compare(ours, theirs)).hasMessageContaining("disagree");

        theirs.prepare(Moves.loop(layout, "all"));
        theirs.frame(0);
        assertThatThrownBy(() -> Agreement.compare(ours, theirs)).hasMessageContaining("disagree");
    }

    @Test
    void bothSidesPickTheSameCubesAndAnotherSceneIsCaught() {
        for (Layout layout : List.of(Layout.city(2, 2, 70), Layout.robots(30, 15))) {
            assertThat(Agreement.checkPicks(layout, new DioramaSide(layout), new JmeSide(layout)))
                    .isBetween(0.1, 0.99);
        }
        Layout city = Layout.city(2, 2, 70);
        assertThatThrownBy(() -> Agreement.checkPicks(city, new DioramaSide(city), new JmeSide(Layout.flat(100))))
                .hasMessageContaining("disagree");
    }

    @Test
    void teleportsEndInTheSameScene() {
        Layout layout = Layout.flat(10_000);
        assertThat(Agreement.checkPicks(layout, DioramaSide.teleported(layout), new DioramaSide(layout)))
                .isGreaterThan(0.05);
    }
}
