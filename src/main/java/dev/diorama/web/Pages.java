package dev.diorama.web;

import jakarta.servlet.http.HttpServletRequest;
import org.springframework.core.io.ClassPathResource;
import org.springframework.core.io.Resource;
import org.springframework.http.CacheControl;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** The pages. They are static, and read their scene and view from their own address. */
@RestController
class Pages {
    private static final String CONTENT_POLICY =
            "default-src 'self'; img-src 'self' data: blob:; style-src 'self' 'unsafe-inline'";

    @GetMapping("/")
    ResponseEntity<Resource> home() {
        return page("index.html");
    }

    @GetMapping("/view/{scene}")
    ResponseEntity<Resource> view() {
        return page("view.html");
    }

    @GetMapping("/docs")
    ResponseEntity<Resource> docs() {
        return page("docs.html");
    }

    /** A page's own addresses are relative, so it cannot be served there. So is this one, for a proxy's prefix. */
    @GetMapping({"/view/{scene}/", "/docs/"})
    ResponseEntity<Void> withoutTrailingSlash(HttpServletRequest request) {
        String path = request.getRequestURI();
        String last = path.substring(path.lastIndexOf('/', path.length() - 2) + 1, path.length() - 1);
        String query = request.getQueryString() == null ? "" : "?" + request.getQueryString();
        return ResponseEntity.status(HttpStatus.PERMANENT_REDIRECT)
                .header(HttpHeaders.LOCATION, "../" + last + query)
                .build();
    }

    private static ResponseEntity<Resource> page(String file) {
        return ResponseEntity.ok()
                .contentType(MediaType.valueOf("text/html;charset=UTF-8"))
                .cacheControl(CacheControl.noCache())
                .header("Content-Security-Policy", CONTENT_POLICY)
                .body(new ClassPathResource("static/" + file));
    }
}
