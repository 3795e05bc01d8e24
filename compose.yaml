# Two instances on one PostgreSQL, at ports 8080 and 8081. Either takes any request.
#
#   export DIORAMA_TOKEN=$(openssl rand -hex 20) POSTGRES_PASSWORD=$(openssl rand -hex 20)
#   docker compose up --build
#
# The database keeps the password that it first started with, so keep both values, in a .env file for instance.

x-instance: &instance
  build: .
  restart: unless-stopped
  # Longer than the 30 seconds that an instance gives its requests to finish.
  stop_grace_period: 45s
  depends_on:
    database:
      condition: service_healthy
  environment:
    DIORAMA_TOKEN: ${DIORAMA_TOKEN:?Set DIORAMA_TOKEN}
    SPRING_DATASOURCE_URL: jdbc:postgresql://database:5432/diorama
    SPRING_DATASOURCE_USERNAME: diorama
    SPRING_DATASOURCE_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD}

services:
  first:
    <<: *instance
    ports: ['127.0.0.1:8080:8080']
  second:
    <<: *instance
    ports: ['127.0.0.1:8081:8080']
  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: diorama
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD}
    volumes: ['database:/var/lib/postgresql/data']
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=diorama]
      interval: 2s
      retries: 30

volumes:
  database:
