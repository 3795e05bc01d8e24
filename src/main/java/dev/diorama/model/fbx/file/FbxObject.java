package dev.diorama.model.fbx.file;

import dev.diorama.guard.Limits;
import dev.diorama.guard.Refusal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** An object of an FBX, with its properties and its connections. Objects are equal only to themselves. */
public final class FbxObject {
    /** Before a property's values come its name, two names of its type, and its flags. */
    public static final int FIRST_VALUE = 4;

    private static final int LONGEST_SUBTYPE = 64;

    /** A connection from {@code source} to a property of {@code target}, or with an empty property to all of it. */
    public record Link(FbxObject source, FbxObject target, String property) {}

    private final FbxRecord record;
    private final @Nullable FbxObject template;
    private final String subtype;
    private final Map<String, FbxRecord> properties = new LinkedHashMap<>();
    private final List<Link> inputs = new ArrayList<>();
    private final List<Link> outputs = new ArrayList<>();

    /** By type, and by type and subtype, since each instance of a geometry asks for them again. */
    private final Map<String, List<FbxObject>> sources = new HashMap<>();

    private @Nullable String quoted;

    FbxObject(FbxRecord record, @Nullable FbxObject template) {
        this.record = record;
        this.template = template;
        subtype = record.bytes(2).remaining() <= LONGEST_SUBTYPE ? record.text(2) : "";
        record.get("Properties70").children().forEach(property -> properties.put(property.text(0), property));
    }

    void connectTo(FbxObject target, String property) {
        Link link = new Link(this, target, property);
        outputs.add(link);
        target.inputs.add(link);
        if (property.isEmpty()) {
            for (String key : List.of(type(), type() + " " + subtype)) {
                target.sources.computeIfAbsent(key, any -> new ArrayList<>(1)).add(this);
            }
        }
    }

    /** Such as "Model" or "Deformer". */
    public String type() {
        return record.name();
    }

    /** Such as "Mesh" or "Skin". */
    public String subtype() {
        return subtype;
    }

    /** Text files put the type before the name, and binary files after it. */
    public String name() {
        String both = record.text(1);
        int end = both.indexOf("\0\1");
        int start = both.indexOf("::");
        return end >= 0 ? both.substring(0, end) : start >= 0 ? both.substring(start + 2) : both;
    }

    /** The name, for a message. */
    public String quoted() {
        if (quoted == null) {
            quoted = Refusal.quote(name());
        }
        return quoted;
    }

    public FbxRecord record() {
        return record;
    }

    public FbxRecord get(String child) {
        return record.get(child);
    }

    /** Those that the object has itself, without its template's. */
    public Collection<FbxRecord> properties() {
        return properties.values();
    }

    public boolean has(String property) {
        return properties.containsKey(property);
    }

    public FbxRecord property(String name) {
        FbxRecord own = properties.get(name);
        return own != null ? own : template != null ? template.property(name) : FbxRecord.ABSENT;
    }

    /** A number that is not finite counts as absent. */
    public double number(String property, double absent) {
        return number(property(property), 0, absent);
    }

    public Vector3d vector(String property, double absent) {
        FbxRecord values = property(property);
        return new Vector3d(number(values, 0, absent), number(values, 1, absent), number(values, 2, absent));
    }

    public String text(String property) {
        return property(property).text(FIRST_VALUE);
    }

    public List<Link> inputs() {
        return inputs;
    }

    public List<Link> outputs() {
        return outputs;
    }

    /** The objects of a type that are connected to this one as a whole, in the file's order. */
    public List<FbxObject> sources(String type) {
        return sources.getOrDefault(type, List.of());
    }

    public List<FbxObject> sources(String type, String ofSubtype) {
        return sources(type + " " + ofSubtype);
    }

    private static double number(FbxRecord property, int index, double absent) {
        double number = property.number(FIRST_VALUE + index, absent);
        return Limits.isUsable(number) ? number : absent;
    }
}
