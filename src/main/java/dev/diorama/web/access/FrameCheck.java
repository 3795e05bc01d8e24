package dev.diorama.web.access;

import java.util.List;
import java.util.stream.Collectors;
import org.springframework.http.CacheControl;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/**
 * A page in another site's frame loads this into a frame of its own, to learn whether it may offer editing. The browser
 * lets that succeed only if every page around it is of a listed origin, which no script could find out for certain.
 */
@RestController
class FrameCheck {
    private final List<Origin> listed;

    FrameCheck(AccessSettings settings) {
        listed = settings.origins();
    }

    @GetMapping(Routes.FRAME_CHECK)
    ResponseEntity<String> check() {
        ResponseEntity.BodyBuilder answer =
                ResponseEntity.ok().contentType(MediaType.TEXT_HTML).cacheControl(CacheControl.noStore());
        // With nothing listed the answer is known, and a refusal would only put an error in the console.
        return listed.isEmpty()
                ? answer.body("<!doctype html><title>unlisted</title>")
                : answer.header(
                                "Content-Security-Policy",
                                listed.stream()
                                        .map(Origin::toString)
                                        .collect(Collectors.joining(" ", "frame-ancestors 'self' ", "")))
                        .body("<!doctype html><title>listed</title>");
    }
}
