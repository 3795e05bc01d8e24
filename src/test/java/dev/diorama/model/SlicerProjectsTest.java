package dev.diorama.model;

import static dev.diorama.model.Reading.read;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SlicerProjectsTest {
    private static final String PRUSA = "Metadata/Slic3r_PE_model.config";

    /** Object 1 has a triangle that reaches 1 m and one that reaches 9 m. Object 2 holds it twice, the second 20 m on. */
    private static TestZip project(int built, String triangle) {
        return new TestZip().with("3D/3dmodel.model", """
                <model unit="meter"><resources>
                  <object id="1"><mesh>
                    <vertices><vertex x="0" y="0" z="0"/><vertex x="1" y="0" z="0"/><vertex x="0" y="1" z="0"/>
                      <vertex x="9" y="0" z="0"/></vertices>
                    <triangles><triangle v1="0" v2="3" v3="2"/><triangle v1="0" v2="1" v3="2" %s/></triangles></mesh></object>
                  <object id="2"><components>
                    <component objectid="1" transform="1 0 0 0 1 0 0 0 1 20 0 0"/><component objectid="1"/></components></object>
                </resources><build><item objectid="%d"/></build></model>""".formatted(triangle, built));
    }

    @ParameterizedTest
    @CsvSource({
        "volume_type, SupportBlocker, support blockers",
        "volume_type, ParameterModifier, modifiers",
        "modifier, 1, modifiers",
        "volume_type, NegativeVolume, are not cut from the parts"
    })
    void prusaSlicersUnprintedTrianglesAreLeftOut(String key, String value, String warning) {
        Model model = read(project(1, "").with(PRUSA, """
                <config><object id="1">
                  <volume firstid="0" lastid="0"><metadata type="volume" key="%s" value="%s"/></volume>
                  <volume firstid="1" lastid="1"><metadata type="volume" key="volume_type" value="ModelPart"/></volume>
                </object></config>""".formatted(key, value)));

        assertThat(model.triangles()).isEqualTo(1);
        assertThat(model.bounds().max().x()).isEqualTo(1);
        assertThat(model.warnings()).singleElement().asString().contains(warning);
    }

    @Test
    void bambuStudiosUnprintedPartsKeepTheirNodesAndDrawNothing() {
        Model model = read(project(2, "").with("Metadata/model_settings.config", """
                <config><object id="2"><part id="1" subtype="modifier_part"/><part id="1" subtype="normal_part"/></object></config>"""));

        assertThat(model.nodes()).extracting(node -> node.parts().size()).isEqualTo(List.of(0, 0, 0, 1));
        assertThat(model.bounds().max().x()).isEqualTo(9);
    }

    @Test
    void damagedSettingsAndPaintAreWarnings() {
        Model model = read(project(1, "paint_color='4'").with(PRUSA, "<config><object"));

        assertThat(model.triangles()).isEqualTo(2);
        assertThat(model.warnings())
                .hasSize(2)
                .anyMatch(line -> line.contains("modifiers may show"))
                .anyMatch(line -> line.contains("painted"));
    }
}
