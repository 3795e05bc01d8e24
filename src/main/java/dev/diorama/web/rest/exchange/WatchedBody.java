package dev.diorama.web.rest.exchange;

import static java.util.Objects.requireNonNull;

import dev.diorama.geometry.array.ContentHash;
import jakarta.servlet.ReadListener;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletInputStream;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import jakarta.servlet.http.Part;
import java.io.IOException;
import java.security.MessageDigest;
import java.util.Collection;
import java.util.HexFormat;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import org.springframework.web.util.WebUtils;

/** A request whose body is measured as a route reads it, and hashed if it comes with an idempotency key. */
final class WatchedBody extends HttpServletRequestWrapper {
    static final String IDEMPOTENCY_KEY = "Idempotency-Key";

    private final LongConsumer onArrival;
    private final @Nullable MessageDigest digest;
    private @Nullable String hash;
    private long bytes;

    /** {@code onArrival} is told the size once the whole body has come. */
    WatchedBody(HttpServletRequest request, LongConsumer onArrival) {
        super(request);
        this.onArrival = onArrival;
        this.digest = request.getHeader(IDEMPOTENCY_KEY) == null ? null : ContentHash.sha256();
    }

    /** For a request with a key, once its body has been read. */
    static String hashOf(HttpServletRequest request) {
        WatchedBody body = requireNonNull(WebUtils.getNativeRequest(request, WatchedBody.class));
        if (body.hash == null) {
            body.hash = HexFormat.of().formatHex(requireNonNull(body.digest).digest());
        }
        return body.hash;
    }

    @Override
    public Collection<Part> getParts() throws IOException, ServletException {
        Collection<Part> parts = super.getParts();
        onArrival.accept(parts.stream().mapToLong(Part::getSize).sum());
        return parts;
    }

    @Override
    public ServletInputStream getInputStream() throws IOException {
        ServletInputStream in = super.getInputStream();
        return new ServletInputStream() {
            @Override
            public int read() throws IOException {
                byte[] one = new byte[1];
                return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
            }

            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
                int count = in.read(into, offset, length);
                if (count > 0) {
                    bytes += count;

                    if (digest != null) {
                        digest.update(into, offset, count);
                    }
                }
                if (count < 0 || in.isFinished()) {
                    onArrival.accept(bytes);
                }
                return count;
            }

            @Override
            public boolean isFinished() {
                return in.isFinished();
            }

            @Override
            public boolean isReady() {
                return in.isReady();
            }

            @Override
            public void setReadListener(ReadListener listener) {
                in.setReadListener(listener);
            }
        };
    }
}
