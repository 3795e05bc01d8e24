package dev.diorama.web.access;

import dev.diorama.guard.Refusal;
import dev.diorama.web.Problems;
import dev.diorama.web.wire.Problem;
import jakarta.servlet.DispatcherType;
import org.springframework.boot.tomcat.servlet.TomcatServletWebServerFactory;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.security.config.Customizer;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.annotation.web.configurers.AbstractHttpConfigurer;
import org.springframework.security.config.http.SessionCreationPolicy;
import org.springframework.security.config.observation.SecurityObservationSettings;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.authentication.www.BasicAuthenticationFilter;
import org.springframework.security.web.firewall.HttpFirewall;
import org.springframework.security.web.firewall.RequestRejectedHandler;
import org.springframework.security.web.firewall.StrictHttpFirewall;
import org.springframework.security.web.header.writers.DelegatingRequestMatcherHeaderWriter;
import org.springframework.security.web.header.writers.frameoptions.XFrameOptionsHeaderWriter;
import org.springframework.security.web.header.writers.frameoptions.XFrameOptionsHeaderWriter.XFrameOptionsMode;
import org.springframework.security.web.util.matcher.NegatedRequestMatcher;
import org.springframework.web.filter.CorsFilter;

/** The checks that a request passes, in order: its path, its origin, its token, and what that token may do. */
@Configuration(proxyBeanMethods = false)
class SecurityConfiguration {
    @Bean
    SecurityFilterChain security(HttpSecurity http, AccessSettings settings, Tokens tokens, Challenge challenge) {
        return http.addFilterAt(new OriginFilter(settings.origins()), CorsFilter.class)
                .addFilterAt(new TokenFilter(tokens), BasicAuthenticationFilter.class)
                .authorizeHttpRequests(requests -> requests
                        // These go on with a request that has been judged.
                        .dispatcherTypeMatchers(DispatcherType.ASYNC, DispatcherType.ERROR)
                        .permitAll()
                        .requestMatchers(Routes.PUBLIC)
                        .permitAll()
                        .requestMatchers(Routes.READS)
                        .hasAnyAuthority(Access.READ.name(), Access.WRITE.name())
                        .anyRequest()
                        .hasAuthority(Access.WRITE.name()))
                .exceptionHandling(failures -> failures.authenticationEntryPoint(
                                (request, response, cause) -> challenge.send(request, response))
                        .accessDeniedHandler(
                                (request, response, cause) -> Problems.send(Problem.of(Access.readOnly()), response)))
                .headers(headers -> headers.defaultsDisabled()
                        .contentTypeOptions(Customizer.withDefaults())
                        .addHeaderWriter(new DelegatingRequestMatcherHeaderWriter(
                                new NegatedRequestMatcher(Routes.EMBEDDABLE),
                                new XFrameOptionsHeaderWriter(XFrameOptionsMode.SAMEORIGIN))))
                .sessionManagement(sessions -> sessions.sessionCreationPolicy(SessionCreationPolicy.STATELESS))
                // OriginFilter stops forged requests. Seeking a CSRF token would eat a body that curl calls a form.
                .csrf(AbstractHttpConfigurer::disable)
                .requestCache(AbstractHttpConfigurer::disable)
                .logout(AbstractHttpConfigurer::disable)
                .build();
    }

    /**
     * Refuses dot segments, and leaves the rest to Tomcat and the routes. The usual lists would refuse ids such as
     * {@code a;b} and {@code %2F}, and any header in UTF-8.
     */
    @Bean
    HttpFirewall firewall() {
        StrictHttpFirewall firewall = new StrictHttpFirewall();
        firewall.getEncodedUrlBlocklist().clear();
        firewall.getDecodedUrlBlocklist().clear();
        firewall.setAllowedHeaderValues(value -> true);
        // An unknown method needs write access like any other, and then gets its 405.
        firewall.setUnsafeAllowAnyHttpMethod(true);
        return firewall;
    }

    /** Timing each filter would cost more than the filters do. */
    @Bean
    SecurityObservationSettings observations() {
        return SecurityObservationSettings.noObservations();
    }

    @Bean
    WebServerFactoryCustomizer<TomcatServletWebServerFactory> shareParameter() {
        return factory -> factory.addEngineValves(new ShareParameter());
    }

    @Bean
    RequestRejectedHandler rejectedPaths() {
        return (request, response, cause) -> Problems.send(
                Problem.of(Refusal.unparseable("The path " + Refusal.quote(request.getRequestURI())
                        + " has a . or .. segment. Neither can be an id.")),
                response);
    }
}
