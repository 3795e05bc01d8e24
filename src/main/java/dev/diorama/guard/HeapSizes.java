package dev.diorama.guard;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import org.jspecify.annotations.Nullable;

/** What arrays and strings take in the heap. */
public final class HeapSizes {
    private static final int ARRAY_HEADER = 16;
    private static final int STRING_HEADER = 24;

    /** G1 splits no array between regions, and gives one of half a region or more its own. 0 with another collector. */
    private static final long REGION = regionSize();

    private HeapSizes() {}

    public static long ofArray(long contentBytes) {
        long bytes = (ARRAY_HEADER + contentBytes + 7) & ~7L;
        if (bytes <= REGION / 16 || REGION == 0) {
            return bytes;
        }
        return bytes < REGION / 2 ? REGION / (REGION / bytes) : (bytes + REGION - 1) / REGION * REGION;
    }

    public static long of(byte[] array) {
        return ofArray(array.length);
    }

    public static long of(double @Nullable [] array) {
        return array == null ? 0 : ofArray((long) array.length * Double.BYTES);
    }

    public static long of(float @Nullable [] array) {
        return array == null ? 0 : ofArray((long) array.length * Float.BYTES);
    }

    public static long of(int @Nullable [] array) {
        return array == null ? 0 : ofArray((long) array.length * Integer.BYTES);
    }

    public static long of(@Nullable String text) {
        if (text == null) {
            return 0;
        }
        int widest = 0;
        for (int i = 0; i < text.length(); i++) {
            widest |= text.charAt(i);
        }
        return STRING_HEADER + ofArray(text.length() * (widest > 0xFF ? 2L : 1L));
    }

    private static long regionSize() {
        try {
            HotSpotDiagnosticMXBean machine = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
            return Long.parseLong(machine.getVMOption("G1HeapRegionSize").getValue());
        } catch (IllegalArgumentException notHotSpot) {
            return 0;
        }
    }
}
