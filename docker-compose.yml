# Two hubs on one Redis, behind nginx, at http://localhost:8000. docs/operations.md has the rest.
name: sadari

x-hub: &hub
  build: .
  restart: unless-stopped
  environment:
    SADARI_REDIS: redis://redis:6379
    SADARI_PUBLIC_URL: ${SADARI_PUBLIC_URL:-}
    SADARI_TRUSTED_PROXY: 172.29.80.2
  ulimits:
    nofile: 65536
  depends_on:
    redis:
      condition: service_healthy

services:
  proxy:
    image: nginx:1.28-alpine
    restart: unless-stopped
    ports:
      - "${SADARI_PORT:-8000}:8080"
      - "${SADARI_TLS_PORT:-8443}:8443"
    volumes:
      - ./deploy/nginx.conf:/etc/nginx/nginx.conf:ro
      - ./deploy/tls:/etc/nginx/tls:ro
    networks:
      default:
        ipv4_address: 172.29.80.2
    ulimits:
      nofile: 131072
    healthcheck:
      test: ["CMD", "wget", "-q", "-O", "/dev/null", "http://127.0.0.1:8080/readyz"]
      interval: 10s
    depends_on:
      hub-1:
        condition: service_healthy
      hub-2:
        condition: service_healthy

  # nginx looks a name up only as it starts, so each hub keeps its address when it is replaced.
  hub-1:
    <<: *hub
    networks:
      default:
        ipv4_address: 172.29.80.11
  hub-2:
    <<: *hub
    networks:
      default:
        ipv4_address: 172.29.80.12

  redis:
    image: redis:8-alpine
    restart: unless-stopped
    command: redis-server --appendonly yes --appendfsync always --maxmemory-policy noeviction
    volumes:
      - rooms:/data
    healthcheck:
      test: ["CMD-SHELL", "redis-cli ping | grep -q PONG"]
      interval: 5s

networks:
  default:
    ipam:
      config:
        - subnet: 172.29.80.0/24
          ip_range: 172.29.80.128/25

volumes:
  rooms:
