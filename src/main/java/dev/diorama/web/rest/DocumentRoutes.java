package dev.diorama.web.rest;

import dev.diorama.edit.Edit;
import dev.diorama.guard.Limits;
import dev.diorama.guard.Refusal;
import dev.diorama.service.Assets;
import dev.diorama.service.Receipt;
import dev.diorama.service.Scenes;
import dev.diorama.service.Write;
import dev.diorama.web.wire.DocumentInput;
import dev.diorama.web.wire.DocumentJson;
import dev.diorama.web.wire.JsonInput;
import dev.diorama.web.wire.Value;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** Backup and restore. */
@RestController
@RequestMapping("/api/v1/scenes/{scene}/document")
class DocumentRoutes {
    private static final int PIECE_BYTES = 1 << 20;
    /** A document has no limit of its own, but must leave room on a disk that the store may share. */
    private static final long DISK_LEFT_FREE = 256L << 20;

    private final Scenes scenes;
    private final Assets assets;
    private final JsonInput json;
    private final Limits limits;

    DocumentRoutes(Scenes scenes, Assets assets, JsonInput json, Limits limits) {
        this.scenes = scenes;
        this.assets = assets;
        this.json = json;
        this.limits = limits;
    }

    @GetMapping
    void get(Exchange exchange) throws IOException {
        Value query = exchange.readQuery(List.of("assets"));
        boolean withAssets = Boolean.TRUE.equals(query.optional("assets", Value::bool));
        DocumentJson document = scenes.read(
                exchange.read(query),
                (graph, time) ->
                        DocumentJson.of(graph, time, hash -> withAssets ? assets.file(hash) : null, assets::isNewest));
        exchange.revision(document.revision()).json(document);
    }

    @PutMapping
    void put(Exchange exchange) throws IOException {
        Write write = exchange.write().creatingScene();
        Receipt receipt;
        Path file = Files.createTempFile("diorama-document", ".json");
        try {
            spool(exchange.request.getInputStream(), file);
            receipt = scenes.earlierReceipt(write).orElseGet(() -> restore(write, file));
        } finally {
            Files.delete(file);
        }
        exchange.answer(receipt, receipt.createdScene());
    }

    private Receipt restore(Write write, Path file) {
        DocumentInput document = new DocumentInput(assets, limits);
        Edit restore = document.read(file, json);
        return scenes.write(write.namingAssets(document.embeddedAssets()), restore);
    }

    private static void spool(InputStream body, Path file) throws IOException {
        try (OutputStream out = Files.newOutputStream(file)) {
            for (byte[] piece = body.readNBytes(PIECE_BYTES); piece.length > 0; piece = body.readNBytes(PIECE_BYTES)) {
                if (piece.length == PIECE_BYTES && file.toFile().getUsableSpace() < DISK_LEFT_FREE) {
                    throw Refusal.tooLarge("The document does not fit in the folder for temporary files. Free some"
                            + " room there, or choose another with -Djava.io.tmpdir.");
                }
                out.write(piece);
            }
        }
    }
}
