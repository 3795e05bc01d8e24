package dev.diorama.model;

import dev.diorama.guard.Refusal;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;

/** The formats that are known but not read, and how to convert each. */
enum UnreadFormat {
    IFC(
            "ifc|ifcxml|ifczip",
            "\\s*ISO-10303-21\\s*;.*FILE_SCHEMA\\s*\\(\\s*\\(\\s*'IFC|\\s*<.*<(\\w+:)?(ifcXML|iso_10303_28)\\b",
            "IFC is not read. Convert it with IfcOpenShell, which then names each node by its GlobalId:"
                    + " IfcConvert --use-element-guids model.ifc model.glb"),
    STEP(
            "step|stp|stpz|p21",
            "\\s*ISO-10303-21\\s*;",
            "STEP is not read. Convert it with Open CASCADE: occt-draw -b -c 'pload MODELING XDE OCAF;"
                    + " ReadStep D model.step; XGetOneShape s D; incmesh s 0.1; WriteGltf D model.glb'"),
    USD(
            "usd|usda|usdc|usdz",
            "PXR-USDC|#usda\\s",
            "USD and USDZ are not read. In Blender, choose File > Import > Universal Scene Description,"
                    + " then File > Export > glTF 2.0, and upload the GLB."),
    OFF(
            "off",
            "\\s*(ST)?C?N?4?n?OFF\\s+[#\\d]",
            "OFF is not read. In MeshLab, choose File > Export Mesh As, and upload a PLY."),
    AMF(
            "amf",
            "\\s*(<\\?xml[^>]*>\\s*)?<amf\\b",
            "AMF is not read. Open it in a slicer, save it as 3MF, and upload that."),
    E57("e57", "ASTM-E57", "E57 is not read. Convert it with PDAL: pdal translate scan.e57 scan.laz"),
    PACKED_CLOUD("las|laz|pcd", "LASF", "A LAS, LAZ or PCD is read only by itself. Upload it without a zip."),
    BINARY_DXF("dxb", "AutoCAD Binary DXF", "Binary DXF is not read. Save it as a DXF in text (ASCII) form."),
    BLENDER(
            "blend",
            "BLENDER([-_][vV]\\d|\\d\\d-)",
            "Blender's own files are not read. Open it in Blender, choose File > Export > glTF 2.0, and upload the GLB."),
    /** There is no Zstandard decoder here to look inside with. */
    PACKED_BLENDER(
            "blend",
            "\\x28\\xB5\\x2F\\xFD",
            "The file is compressed with Zstandard, as Blender's own files are, and is not read. Open it in Blender,"
                    + " choose File > Export > glTF 2.0, and upload the GLB. If it is something else, unpack it with unzstd.");

    private static final int SEARCHED = 16 << 10;

    private final String extensions;
    private final String signature;
    private final String advice;

    UnreadFormat(String extensions, String signature, String advice) {
        this.extensions = extensions;
        this.signature = signature;
        this.advice = advice;
    }

    static Optional<UnreadFormat> of(byte[] file) {
        String start = Text.start(Text.withoutMark(start(file)), SEARCHED);
        return Stream.of(values())
                .filter(format -> Pattern.compile(format.signature, Pattern.DOTALL)
                        .matcher(start)
                        .lookingAt())
                .findFirst();
    }

    static Optional<UnreadFormat> named(String path) {
        String extension = path.substring(path.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
        return Stream.of(values())
                .filter(format -> path.contains(".") && extension.matches(format.extensions))
                .findFirst();
    }

    Refusal refusal() {
        return Refusal.invalid(advice);
    }

    /** Older Blender files and STEP's .stpz are gzipped. */
    private static byte[] start(byte[] file) {
        try (InputStream unpacked = new GZIPInputStream(new ByteArrayInputStream(file))) {
            return unpacked.readNBytes(SEARCHED);
        } catch (IOException notGzipped) {
            return Arrays.copyOf(file, Math.min(file.length, SEARCHED));
        }
    }
}
