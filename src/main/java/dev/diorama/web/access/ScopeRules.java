package dev.diorama.web.access;

import dev.diorama.guard.Refusal;
import dev.diorama.service.access.AssetScope;
import dev.diorama.service.access.Permit;
import dev.diorama.store.TrashTable;
import dev.diorama.web.rest.exchange.Exchange;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.regex.Pattern;
import org.springframework.http.HttpMethod;
import org.springframework.stereotype.Component;
import org.springframework.web.servlet.HandlerInterceptor;
import org.springframework.web.servlet.HandlerMapping;
import org.springframework.web.servlet.config.annotation.InterceptorRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

/**
 * The routes that a token for chosen scenes may use. It goes by the route that was picked and reads ids as the route does,
 * so no spelling of a path gets round it. A route that is not known here is refused.
 */
@Component
class ScopeRules implements HandlerInterceptor, WebMvcConfigurer {
    private static final String BASE = "/api/v1";
    private static final String SCENE = "/scenes/{scene}";

    /** Below a scene: what gives away its past, or all of it as a file. */
    private static final Pattern MORE_THAN_A_LOOK = Pattern.compile("/(revisions|document|export).*");

    private final AssetScope assets;

    ScopeRules(AssetScope assets) {
        this.assets = assets;
    }

    static Refusal outside() {
        return new Refusal(Refusal.Kind.FORBIDDEN, "A token for chosen scenes cannot use this route.");
    }

    @Override
    public void addInterceptors(InterceptorRegistry registry) {
        registry.addInterceptor(this);
    }

    @Override
    public boolean preHandle(HttpServletRequest request, HttpServletResponse response, Object handler) {
        Permit permit = Permit.current();
        if (permit.isScoped()) {
            String route = String.valueOf(request.getAttribute(HandlerMapping.BEST_MATCHING_PATTERN_ATTRIBUTE));
            if (!route.startsWith(BASE)) {
                throw outside();
            }
            check(route.substring(BASE.length()), request, permit);
        }
        return true;
    }

    private void check(String route, HttpServletRequest request, Permit permit) {
        if (route.startsWith(SCENE)) {
            checkScene(route.substring(SCENE.length()), request, permit);
            return;
        }
        switch (route) {
            // These show only what the permit opens.
            case "/status",
                    "/scenes",
                    "/trash",
                    "/assets",
                    "/imports",
                    "/assets/{id}/thumbnail.png",
                    "/assets/{id}/thumbnail.jpg" -> {}
            case "/assets/{id}" -> {
                // The write checks this too. Here it spares the upload.
                if (HttpMethod.PUT.matches(request.getMethod())) {
                    assets.requireChangeable(Exchange.path(request, "id"));
                }
            }
            case "/trash/{id}", "/trash/{id}/restore" -> throw TrashTable.missing(Exchange.path(request, "id"));
            // Whoever has a link must not be able to have files of their own decoded and drawn.
            case "/thumbnail", "/thumbnail.jpg" -> {
                if (Access.of(request.getUserPrincipal()) != Access.WRITE) {
                    throw outside();
                }
            }
            default -> throw outside();
        }
    }

    private static void checkScene(String below, HttpServletRequest request, Permit permit) {
        permit.requireScene(Exchange.path(request, "scene"));
        if (MORE_THAN_A_LOOK.matcher(below).matches()) {
            permit.requireHistory();
        }
    }
}
