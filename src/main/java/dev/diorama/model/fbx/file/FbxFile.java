package dev.diorama.model.fbx.file;

import dev.diorama.guard.Refusal;
import dev.diorama.model.Loading;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The objects of an FBX 7 file, connected, and the settings that hold for them all. */
public final class FbxFile {
    private static final int OLDEST_VERSION = 7000;
    private static final int BYTES_PER_OBJECT = 300;
    private static final int BYTES_PER_ENTRY = 100;
    private static final int BYTES_PER_LINK = 400;

    /** By the setting {@code TimeMode}; 0 where it names no rate. */
    private static final double[] FRAME_RATES = {
        0, 120, 100, 60, 50, 48, 30, 30, 29.97, 29.97, 25, 24, 1000, 23.976, 0, 96, 72, 59.94
    };

    private final boolean binary;
    private final FbxRecord top;
    private final FbxObject settings;
    private final FbxObject sceneInfo;
    private final FbxObject root = new FbxObject(FbxRecord.ABSENT, null);
    private final List<FbxObject> objects = new ArrayList<>();

    /** {@code bytes} are binary FBX, or text in UTF-8 with no byte order mark. */
    public FbxFile(byte[] bytes, Loading loading) {
        binary = BinaryFbx.recognises(bytes);
        if (binary) {
            BinaryFbx parser = new BinaryFbx(bytes, loading);
            checkVersion(parser.version());
            top = parser.parse();
        } else {
            TextFbx parser = new TextFbx(bytes, loading);
            checkVersion(parser.version());
            top = parser.parse();
        }
        if (!top.get("Objects").isPresent() || !top.get("Connections").isPresent()) {
            throw FbxRecord.damaged("it lacks its objects or their connections, and may be cut short");
        }
        settings = new FbxObject(top.get("GlobalSettings"), null);
        sceneInfo = new FbxObject(header().get("SceneInfo"), null);
        connect(readObjects(loading), loading);
    }

    public boolean isBinary() {
        return binary;
    }

    public FbxObject settings() {
        return settings;
    }

    /** What the topmost models are connected to. */
    public FbxObject root() {
        return root;
    }

    public List<FbxObject> objects(String type) {
        return objects.stream().filter(object -> object.type().equals(type)).toList();
    }

    /** Blender gives some properties meanings of its own. */
    public boolean isFromBlender() {
        return header().get("Creator").text(0).startsWith("Blender");
    }

    public boolean isFromMaya() {
        return sceneInfo.text("Original|ApplicationName").equals("Maya");
    }

    public double metresPerUnit() {
        double centimetres = settings.number("UnitScaleFactor", 1);
        return (centimetres > 0 ? centimetres : 1) / 100;
    }

    public double ticksPerSecond() {
        boolean newTicks = header().get("FBXHeaderVersion").whole(0, 0) >= 1004
                && header().get("OtherFlags").get("TCDefinition").whole(0, 127) != 127;
        return newTicks ? 141_120_000 : 46_186_158_000.0;
    }

    public double framesPerSecond() {
        int mode = (int) settings.number("TimeMode", 0);
        double rate = mode >= 0 && mode < FRAME_RATES.length ? FRAME_RATES[mode] : 0;
        rate = rate > 0 ? rate : settings.number("CustomFrameRate", 0);
        return rate > 0 ? rate : 24;
    }

    private FbxRecord header() {
        return top.get("FBXHeaderExtension");
    }

    private static void checkVersion(int version) {
        if (version > 0 && version < OLDEST_VERSION) {
            throw Refusal.invalid("The file is FBX " + version / 1000 + "." + version % 1000 / 100
                    + ", and FBX before version 7 is not read. Export it again as FBX 2011 or later, or as GLB;"
                    + " or convert it with Autodesk's FBX Converter.");
        }
    }

    private Map<Long, FbxObject> readObjects(Loading loading) {
        Map<String, FbxObject> templates = new HashMap<>();
        for (FbxRecord type : top.get("Definitions").all("ObjectType")) {
            templates.put(type.text(0), new FbxObject(type.get("PropertyTemplate"), null));
        }
        Map<Long, FbxObject> byId = new HashMap<>(Map.of(0L, root));
        for (FbxRecord record : top.get("Objects").children()) {
            loading.reserve(BYTES_PER_OBJECT
                    + (long) BYTES_PER_ENTRY
                            * record.get("Properties70").children().size());
            FbxObject template = templates.get(record.name());
            // A file has one template for all its attributes, and a camera's does not hold for a light.
            boolean fits = template != null
                    && (!record.name().equals("NodeAttribute")
                            || template.record().text(0).endsWith(record.text(2)));
            FbxObject object = new FbxObject(record, fits ? template : null);
            if (byId.putIfAbsent(record.whole(0, 0), object) == null) {
                objects.add(object);
            } else if (record.isNumber(0)) {
                loading.warn("The object " + object.quoted() + " has the id of another, and is left out.");
            }
        }
        return byId;
    }

    private void connect(Map<Long, FbxObject> byId, Loading loading) {
        for (FbxRecord connection : top.get("Connections").children()) {
            String kind = connection.text(0);
            FbxObject source = byId.get(connection.whole(1, 0));
            FbxObject target = byId.get(connection.whole(2, 0));
            if (source != null && target != null && (kind.equals("OO") || kind.equals("OP"))) {
                loading.reserve(BYTES_PER_LINK);
                source.connectTo(target, connection.text(3));
            }
        }
    }
}
