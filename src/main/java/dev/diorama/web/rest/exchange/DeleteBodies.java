package dev.diorama.web.rest.exchange;

import dev.diorama.guard.Refusal;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.stereotype.Component;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.servlet.HandlerInterceptor;
import org.springframework.web.servlet.config.annotation.InterceptorRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

/** Refuses a DELETE that has a body: its sender most likely means to delete less than the path names. */
@Component
class DeleteBodies implements HandlerInterceptor, WebMvcConfigurer {
    @Override
    public void addInterceptors(InterceptorRegistry registry) {
        registry.addInterceptor(this);
    }

    @Override
    public boolean preHandle(HttpServletRequest request, HttpServletResponse response, Object handler)
            throws IOException {
        if (handler instanceof HandlerMethod
                && request.getMethod().equals("DELETE")
                && (request.getContentLengthLong() > 0
                        || request.getInputStream().read() >= 0)) {
            throw Refusal.invalid("A DELETE takes no body: it removes all that its path names. Nothing was deleted."
                    + " To delete several nodes, POST a batch.");
        }
        return true;
    }
}
