# Untried under a container engine. See docs/operations.md#containers.
name: countersign

services:
  countersign:
    build: .
    init: true
    restart: unless-stopped
    stop_grace_period: 25s
    ports: ["127.0.0.1:${PORT:-3000}:${PORT:-3000}"]
    # Any of the settings in docs/settings.md can go there.
    env_file: .env
    environment:
      DATABASE_URL: postgres://countersign:${POSTGRES_PASSWORD:?Set it to letters and digits}@postgres/countersign
    volumes: ["data:/data"]
    depends_on:
      postgres: { condition: service_healthy }

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: countersign
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it to letters and digits}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP, since the server that initialises the database listens only on a socket.
      test: ["CMD", "pg_isready", "--host=127.0.0.1", "--username=countersign"]
      interval: 2s
      retries: 30

volumes:
  data:
  postgres:
