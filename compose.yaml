# Put POSTGRES_PASSWORD (letters and digits), GREENROOM_SECRET_KEY and GREENROOM_URL in .env, then: docker compose up
x-greenroom: &greenroom
  build: .
  init: true
  restart: unless-stopped
  # Runs get 20 seconds to end.
  stop_grace_period: 30s
  depends_on:
    database:
      condition: service_healthy
  # For any other variable in docs/operating.md.
  env_file: .env
  environment:
    DATABASE_URL: postgres://greenroom:${POSTGRES_PASSWORD:?}@database/greenroom
    GREENROOM_SECRET_KEY: ${GREENROOM_SECRET_KEY:?}
    GREENROOM_URL: ${GREENROOM_URL:-http://localhost:3000}

services:
  web:
    <<: *greenroom
    ports: ["127.0.0.1:3000:3000"]
    healthcheck:
      test: ["CMD", "node", "-e", "fetch('http://127.0.0.1:3000/api/health').then((r) => process.exit(r.ok ? 0 : 1))"]
  worker:
    <<: *greenroom
    command: ["greenroom", "worker"]
  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: greenroom
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      test: ["CMD", "pg_isready", "-h", "127.0.0.1", "-U", "greenroom"]
      interval: 2s
      retries: 30

volumes:
  database:
