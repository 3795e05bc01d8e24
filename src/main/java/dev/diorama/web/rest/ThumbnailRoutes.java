package dev.diorama.web.rest;

import dev.diorama.geometry.array.ContentHash;
import dev.diorama.guard.Refusal;
import dev.diorama.json.Value;
import dev.diorama.model.tiles.Previews;
import dev.diorama.model.tiles.pack.ImportLimits;
import dev.diorama.render.Renderer;
import dev.diorama.render.pass.Encoding;
import dev.diorama.service.asset.Asset;
import dev.diorama.service.asset.Assets;
import dev.diorama.service.asset.Thumbnails;
import dev.diorama.thumbnail.Thumbnail;
import dev.diorama.thumbnail.ThumbnailOptions;
import dev.diorama.web.rest.exchange.Exchange;
import dev.diorama.web.rest.exchange.ModelBodies;
import dev.diorama.web.wire.view.ThumbnailInput;
import dev.diorama.web.wire.view.ViewInput;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.boot.info.BuildProperties;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1")
class ThumbnailRoutes {
    private final Thumbnails thumbnails;
    private final Assets assets;
    private final ModelBodies bodies;
    private final ImportLimits importLimits;

    /** Another build or device may draw the same model differently. */
    private final String painter;

    ThumbnailRoutes(
            Thumbnails thumbnails,
            Assets assets,
            ModelBodies bodies,
            ImportLimits importLimits,
            BuildProperties build,
            Renderer renderer) {
        this.thumbnails = thumbnails;
        this.assets = assets;
        this.bodies = bodies;
        this.importLimits = importLimits;
        this.painter = build.getVersion() + build.getTime() + renderer.status().name();
    }

    @GetMapping({"/assets/{id}/thumbnail.png", "/assets/{id}/thumbnail.jpg"})
    void ofAsset(Exchange exchange) throws IOException {
        ThumbnailOptions options = options(exchange, query(exchange));
        String id = exchange.path("id");
        Asset asset = assets.get(id);
        if (asset.facts().model() == null) {
            throw Refusal.invalid("Asset " + Refusal.quote(id) + " is not a model, and only models have thumbnails.");
        }
        String tag = ContentHash.of((painter + asset.hash() + options).getBytes(StandardCharsets.UTF_8));
        if (!exchange.isNotModified(tag.substring(0, 32), "no-cache")) {
            answer(exchange, options, thumbnails.ofStored(asset.hash(), options));
        }
    }

    @PostMapping({"/thumbnail", "/thumbnail.jpg"})
    void ofBody(Exchange exchange) throws IOException {
        Value query = query(exchange, "entry");
        ThumbnailOptions options = options(exchange, query);
        // A read token may ask for this, so it gets no more of the disk than any other upload does.
        ImportLimits limits =
                new ImportLimits(importLimits.ofFiles(), importLimits.ofFiles().decodedBytes(), "decoded-size");
        Thumbnail thumbnail = bodies.readSmall(
                exchange,
                query.optional("entry", Value::text),
                file -> thumbnails.ofFile(file, options),
                (file, hash) -> thumbnails.ofPreview(Previews.of(file, limits), options));
        answer(exchange, options, thumbnail);
    }

    private static boolean isJpeg(Exchange exchange) {
        return exchange.request.getRequestURI().endsWith(".jpg");
    }

    private static Value query(Exchange exchange, String... more) {
        return exchange.query(Stream.of(
                        ThumbnailInput.FIELDS, List.of(more), isJpeg(exchange) ? List.of("quality") : List.<String>of())
                .flatMap(Collection::stream)
                .toArray(String[]::new));
    }

    private ThumbnailOptions options(Exchange exchange, Value query) {
        return ThumbnailInput.read(
                query,
                isJpeg(exchange) ? ViewInput.jpeg(query) : Encoding.PNG,
                assets.library(),
                importLimits.ofFiles());
    }

    private static void answer(Exchange exchange, ThumbnailOptions options, Thumbnail thumbnail) throws IOException {
        if (!thumbnail.warnings().isEmpty()) {
            exchange.warn(thumbnail.warnings());
        }
        exchange.bytes(options.encoding().mediaType(), thumbnail.file());
    }
}
