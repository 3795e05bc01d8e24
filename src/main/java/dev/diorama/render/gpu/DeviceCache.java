package dev.diorama.render.gpu;

import dev.diorama.guard.Memory;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/**
 * Keeps meshes and textures on the device, dropping the least recently used to stay within a budget. Only what one
 * draw call needs may exceed it, so a picture can show more than the device holds.
 */
public final class DeviceCache {
    /** Something that takes memory on the device. */
    interface Resource {
        long bytes();

        void delete();
    }

    private final LongSupplier budget;
    private final Map<String, Resource> oldestFirst = new LinkedHashMap<>(16, 0.75f, true);
    private final Set<String> inUse = new HashSet<>();
    private final Set<String> ofPicture = new HashSet<>();
    private final Set<String> newInPicture = new HashSet<>();
    private long bytes;

    public DeviceCache(LongSupplier budget) {
        this.budget = budget;
    }

    /** For what stays bound until the picture is finished. */
    public <T extends Resource> T getForPicture(String key, Class<T> type, Supplier<T> upload) {
        ofPicture.add(key);
        return get(key, type, upload);
    }

    /** What the calls before have used may make room from now on. */
    void startCall() {
        inUse.clear();
    }

    <T extends Resource> T get(String key, Class<T> type, Supplier<T> upload) {
        inUse.add(key);
        Resource resource = oldestFirst.get(key);
        if (resource == null) {
            resource = Memory.scratch(upload);
            oldestFirst.put(key, resource);
            newInPicture.add(key);
            bytes += resource.bytes();
            trim();
        }
        return type.cast(resource);
    }

    /** Deletes what the current picture brought to the device. */
    public void dropNew() {
        for (String key : newInPicture) {
            Resource resource = Objects.requireNonNull(oldestFirst.remove(key));
            bytes -= resource.bytes();
            resource.delete();
        }
    }

    /** Exempts a resource from {@link #dropNew}. */
    public void keep(String key) {
        newInPicture.remove(key);
    }

    public void finishPicture() {
        newInPicture.clear();
        ofPicture.clear();
        inUse.clear();
        trim();
    }

    private void trim() {
        Iterator<Map.Entry<String, Resource>> entries = oldestFirst.entrySet().iterator();
        while (bytes > budget.getAsLong() && entries.hasNext()) {
            Map.Entry<String, Resource> oldest = entries.next();
            if (!inUse.contains(oldest.getKey()) && !ofPicture.contains(oldest.getKey())) {
                bytes -= oldest.getValue().bytes();
                oldest.getValue().delete();
                newInPicture.remove(oldest.getKey());
                entries.remove();
            }
        }
    }
}
