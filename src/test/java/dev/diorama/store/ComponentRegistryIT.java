package dev.diorama.store;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.diorama.codec.Codecs;
import dev.diorama.codec.ComponentCodec;
import dev.diorama.geometry.math.Pose;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.SpatialIndex;
import dev.diorama.scene.component.ComponentType;
import dev.diorama.scene.component.Components;
import dev.diorama.scene.slot.Tuning;
import dev.diorama.service.History;
import dev.diorama.web.Answer;
import dev.diorama.web.Client;
import dev.diorama.web.TestServer;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.util.ReflectionUtils;
import org.yaml.snakeyaml.Yaml;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** What is required of every registered component. Its value is the example in its schema in {@code api.yaml}. */
class ComponentRegistryIT {
    private static final JsonNode SCHEMAS = JsonMapper.shared()
            .valueToTree(new Yaml().load(ComponentRegistryIT.class.getResourceAsStream("/static/api.yaml")))
            .at("/components/schemas");

    /** The nodes that examples may name. */
    private static final String NAMED = "[{'id':'hall'},{'id':'kitchen'},{'id':'robot'}]";

    private final TestServer server = Servers.on(TestStore.Kind.SQLITE);
    private final String scene = Client.newScene();

    static Stream<ComponentType<?>> types() {
        return Codecs.ALL.stream().map(ComponentCodec::type);
    }

    @Test
    void everyDeclaredTypeHasACodec() {
        List<Object> declared = new ClassFileImporter()
                .importPath("target/classes").stream()
                        .flatMap(type -> type.getFields().stream())
                        .filter(field -> field.getRawType().isEquivalentTo(ComponentType.class)
                                && field.getModifiers().contains(JavaModifier.STATIC))
                        .map(field -> ReflectionUtils.getField(field.reflect(), null))
                        .toList();
        assertThat(declared).isNotEmpty().containsExactlyInAnyOrderElementsOf(types().toList());
    }

    @ParameterizedTest
    @MethodSource("types")
    void itHasASchemaAndComesBackThroughTheWireTheStoreAndTheDocument(ComponentType<?> type) {
        assertThat(SCHEMAS.at("/Node/properties").has(type.key()))
                .as("the schema of a node in an answer has it")
                .isTrue();
        long first = write(type);
        Object written = valueAt(type, scene, first);
        assertThat(written).isNotNull();
        Answer read = server.get(scene + "/nodes/subject");
        assertThat(read.json().has(type.key())).isTrue();

        server.patch(scene + "/nodes/subject", "{'" + type.key() + "':null}").ok();
        assertThat(server.get(scene + "/nodes/subject").json().has(type.key())).isFalse();
        assertThat(server.get(scene + "/nodes/subject?revision=" + first).json().get(type.key()))
                .isEqualTo(read.json().get(type.key()));

        assertThat(valueAt(
                        type,
                        scene,
                        server.put(scene + "/nodes/subject", read.bytes()).revision()))
                .isEqualTo(written);
        long restored = server.put(
                        scene + "-copy/document",
                        server.get(scene + "/document").bytes())
                .revision();
        assertThat(valueAt(type, scene + "-copy", restored)).isEqualTo(written);
    }

    @ParameterizedTest
    @MethodSource("types")
    void itSurvivesRenumbering(ComponentType<?> type) {
        SceneGraph source = past(scene, write(type));
        Components own = source.components(source.find("subject"));
        SceneGraph graph = new SceneGraph(Instant.EPOCH, new Tuning(Integer.MAX_VALUE, 1, Integer.MAX_VALUE));
        int parent = graph.writer().create("parent", SceneGraph.ROOT, Pose.IDENTITY, Components.NONE);
        int before = graph.writer().create("subject", SceneGraph.ROOT, Pose.IDENTITY, own);
        graph.writer().create("child", parent, Pose.IDENTITY, Components.NONE);
        graph.writer().commit(1);

        int after = graph.find("subject");
        assertThat(after).isNotEqualTo(before);
        assertThat(graph.components(after)).isEqualTo(own);
        SpatialIndex index = graph.spatial();
        assertThat(index.nodesWith(type).toIntArray())
                .isEqualTo(type.is(ComponentType.Trait.INDEXED) ? new int[] {after} : new int[0]);
        type.indexKeysIn(own)
                .forEach(key ->
                        assertThat(index.nodesWith(type, key).toIntArray()).containsExactly(after));
        assertThat(graph.animatedTops()).isEqualTo(type.animates(own) ? new int[] {after} : new int[0]);

        graph.writer().remove(after);
        graph.writer().commit(2);
        assertThat(graph.spatial().hasAny(type) || graph.spatial().dependsOnView() || graph.isAnimated())
                .isFalse();
    }

    private long write(ComponentType<?> type) {
        JsonNode schema = SCHEMAS.at("/NodeInput/properties/" + type.key());
        JsonNode example = (schema.has("$ref")
                        ? SCHEMAS.path(schema.get("$ref").asString().replaceAll(".*/", ""))
                        : schema)
                .get("example");
        assertThat(example)
                .as("the example in the schema of a written node's '%s'", type)
                .isNotNull();
        server.post(scene + "/nodes", NAMED).ok();
        return server.put(scene + "/nodes/subject", "{'" + type.key() + "':" + example + "}")
                .revision();
    }

    private Object valueAt(ComponentType<?> type, String path, long revision) {
        SceneGraph graph = past(path, revision);
        return graph.components(graph.find("subject")).get(type);
    }

    /** As the store has it. */
    private SceneGraph past(String path, long revision) {
        return server.bean("history", History.class).at(path.substring("/scenes/".length()), revision);
    }
}
