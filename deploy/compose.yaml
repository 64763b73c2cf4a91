# Dudo as separate processes, behind HTTPS. docs/hosting.md says what to put in `.env`.
name: dudo

x-dudo: &dudo
  build: ..
  restart: unless-stopped
  # Raw, or Compose would take a $ in a password for a variable.
  env_file: [{ path: .env, format: raw }]
  environment:
    DATABASE_URL: postgres://dudo:${POSTGRES_PASSWORD:?set it in .env}@postgres/dudo
    REDIS_URL: redis://redis:6379/0
    DUDO_SECRET_KEY: ${DUDO_SECRET_KEY:?set it in .env}
    DUDO_PROXY_COUNT: ${DUDO_PROXY_COUNT:-1}
  depends_on:
    migrate: { condition: service_completed_successfully }
    redis: { condition: service_started }

services:
  web:
    <<: *dudo
    command: web --host 0.0.0.0 --processes ${WEB_PROCESSES:-2}
  clock:
    <<: *dudo
    command: worker clock
  notices:
    <<: *dudo
    command: worker notices
  beat:
    <<: *dudo
    command: beat
  migrate:
    <<: *dudo
    command: migrate
    restart: "no"
    depends_on:
      postgres: { condition: service_healthy }

  caddy:
    image: caddy:2
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    environment:
      DUDO_BASE_URL: ${DUDO_BASE_URL:?set it in .env}
      DUDO_UPSTREAM: web:8000
      DUDO_TRUSTED_PROXIES: ${DUDO_TRUSTED_PROXIES:-}
    volumes: ["./Caddyfile:/etc/caddy/Caddyfile:ro", "certificates:/data"]
  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: dudo
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username dudo
      interval: 2s
      retries: 30
    volumes: ["database:/var/lib/postgresql/data"]
  redis:
    image: redis:7
    restart: unless-stopped
    # It holds nothing that the database does not.
    command: ["redis-server", "--save", ""]

# Otherwise Docker relays IPv6 from its own address, and those visitors share one limit.
networks:
  default:
    enable_ipv6: true
    ipam:
      config: [{ subnet: "fd64:7564:6f00::/64" }]

volumes:
  certificates:
  database:
