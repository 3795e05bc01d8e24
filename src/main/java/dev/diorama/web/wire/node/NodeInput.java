package dev.diorama.web.wire.node;

import dev.diorama.edit.ModelChange;
import dev.diorama.edit.NodeChange;
import dev.diorama.guard.Ids;
import dev.diorama.guard.Memory;
import dev.diorama.guard.Refusal;
import dev.diorama.json.Value;
import dev.diorama.material.MaterialOverride.AssetImage;
import dev.diorama.scene.component.Components;
import dev.diorama.service.asset.AssetLibrary;
import dev.diorama.web.wire.body.JsonCursor;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Reads the nodes of one request. */
public final class NodeInput {
    /** What a read adds to a node. They are ignored, so that an answer can be sent back. */
    private static final List<String> DERIVED = List.of("world", "placedBy");

    /** With its id, and its record in the log. */
    private static final int BYTES_PER_CHANGE = 200;

    private static final Set<String> FIELDS = fields();

    private final ComponentsInput components;
    private Components lastComponents = Components.NONE;

    public NodeInput(AssetLibrary assets) {
        this(assets::image);
    }

    public NodeInput(BiFunction<String, @Nullable String, AssetImage> images) {
        this.components = new ComponentsInput(images);
    }

    private static Set<String> fields() {
        Set<String> fields = new LinkedHashSet<>(List.of("id", "parent", "keep", "children", "model"));
        fields.addAll(PoseInput.FIELDS);
        fields.addAll(ComponentsInput.FIELDS);

        fields.addAll(DERIVED);
        return fields;
    }

    /** One node or an array of them, with all that they nest, parents first. */
    public List<NodeChange> many(JsonCursor json) {
        List<NodeChange> changes = new ArrayList<>();
        if (json.isArray()) {
            json.forEachElement(() -> whole(json.value(), null, null, changes));
        } else {
            whole(json.value(), null, null, changes);
        }
        return changes;
    }

    /** One node with all that it nests. {@code id} is the one that the route or the operation gives it, if any. */
    public List<NodeChange> whole(Value node, @Nullable String id) {
        List<NodeChange> changes = new ArrayList<>();
        whole(node, id, null, changes);
        Set<String> seen = new HashSet<>();
        for (NodeChange change : changes) {
            if (!seen.add(change.id())) {
                throw Refusal.conflict("Node " + Refusal.quote(change.id()) + " is given twice.")
                        .at(change.pointer() + "/id");
            }
        }
        return changes;
    }

    public NodeChange patch(Value node, String id) {
        return about(id, () -> {
            checkFields(node, id);
            List<Value> nested = nested(node);
            if (!nested.isEmpty()) {
                throw nested.get(0).invalid("is a node, and a patch creates none. POST it with a parent");
            }
            Value keep = node.get("keep");
            if (keep != null && !node.mentions("parent")) {
                throw keep.invalid("goes with a new 'parent'");
            }
            boolean keepWorld = keep != null && keep.choice("local", "world").equals("world");
            NodeChange.Parent parent = node.mentions("parent")
                    ? new NodeChange.Parent(node.optional("parent", Value::text), keepWorld)
                    : null;
            return change(node, id, parent, true, current -> inPatch(node, current));
        });
    }

    /** The writer adds the node's place to every refusal, so this one must not have it yet. */
    private Components inPatch(Value node, Components current) {
        return components.patch(Value.inBody(node.json(), ""), current);
    }

    private void whole(Value node, @Nullable String givenId, @Nullable String holder, List<NodeChange> changes) {
        node.expect(node.json().isObject(), "a node, which is an object");
        Memory.reserve(BYTES_PER_CHANGE, "Reading the nodes");
        String named = givenId != null ? givenId : node.optional("id", Value::id);
        String id = named != null ? named : Ids.generate();
        changes.add(about(named, () -> {
            checkFields(node, id);
            Value keep = node.get("keep");
            if (keep != null) {
                throw keep.invalid("belongs in a patch. Here, give worldPosition and worldRotation");
            }
            Components own = shared(components.whole(node));
            return change(node, id, parent(node, holder), false, blank -> withSource(own, blank));
        }));
        for (Value child : about(named, () -> nested(node))) {
            whole(child, null, id, changes);
        }
    }

    /** A long list of nodes that look alike then holds one object, and not one for each. */
    private Components shared(Components read) {
        if (!read.equals(lastComponents)) {
            lastComponents = read;
        }
        return lastComponents;
    }

    private static Components withSource(Components own, Components blank) {
        if (blank.model() == null && blank.origin() == null) {
            return own;
        }
        Components.Builder builder = own.toBuilder();
        builder.model = blank.model();
        builder.terms = blank.terms();
        builder.origin = blank.origin();
        return builder.build();
    }

    private static NodeChange change(
            Value node,
            String id,
            NodeChange.@Nullable Parent parent,
            boolean isPatch,
            UnaryOperator<Components> components) {
        ModelChange model = node.mentions("model") ? ModelInput.read(node.get("model"), isPatch) : null;
        return new NodeChange(
                id, node.pointer(), parent, PoseInput.local(node), PoseInput.steering(node), components, model);
    }

    private static void checkFields(Value node, String id) {
        for (String field : node.json().propertyNames()) {
            if (!FIELDS.contains(field)) {
                refuseMisplaced(node, field);
            }
        }
        Value own = node.object(FIELDS).get("id");
        if (own != null && !own.text().equals(id)) {
            throw own.invalid("is " + Refusal.quote(own.text()) + " here, and a node's id cannot change");
        }
    }

    private static void refuseMisplaced(Value node, String field) {
        boolean ofMaterial = ComponentsInput.MATERIAL_FIELDS.contains(field);
        Value value = node.get(field);
        if (value != null && (ofMaterial || field.equals("shape"))) {
            throw value.invalid("belongs inside " + (ofMaterial ? "'material'" : "'mesh'"));
        }
    }

    private static NodeChange.@Nullable Parent parent(Value node, @Nullable String holder) {
        Value parent = node.get("parent");
        if (holder == null) {
            return node.mentions("parent") ? new NodeChange.Parent(node.optional("parent", Value::text), false) : null;
        }
        if (parent != null && !parent.text().equals(holder)) {
            throw parent.invalid("must be " + Refusal.quote(holder) + ", in whose children the node stands");
        }
        return new NodeChange.Parent(holder, false);
    }

    /** The nodes among {@code children}. Ids there come from a read, and are passed over. */
    private static List<Value> nested(Value node) {
        Value children = node.get("children");
        return children == null
                ? List.of()
                : children.elements().stream()
                        .filter(child -> !child.json().isString())
                        .toList();
    }

    private static <T> T about(@Nullable String id, Supplier<T> reader) {
        try {
            return reader.get();
        } catch (Refusal refusal) {
            throw id == null ? refusal : refusal.about("Node " + Refusal.quote(id));
        }
    }
}
