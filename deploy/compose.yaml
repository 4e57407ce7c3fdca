# Put POSTGRES_PASSWORD, in letters and digits, in deploy/.env. Then, from the checkout:
#   docker compose -f deploy/compose.yaml up --build --detach

x-fiftytwo: &fiftytwo
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  environment:
    DATABASE_URL: postgresql://fiftytwo:${POSTGRES_PASSWORD:?Set it in deploy/.env}@database/fiftytwo
    FIFTYTWO_PROXIES: "1"
  depends_on:
    database:
      condition: service_healthy
  volumes:
    - data:/data
  read_only: true
  tmpfs:
    - /tmp
  cap_drop:
    - ALL
  security_opt:
    - no-new-privileges:true
  init: true
  stop_grace_period: 20s
  restart: unless-stopped

services:
  web:
    <<: *fiftytwo
    command: [serve, --host, 0.0.0.0, --no-jobs]
    ports:
      - 127.0.0.1:5252:5252 # only for nginx on this machine, whose headers are believed

  worker:
    <<: *fiftytwo
    command: [worker]
    healthcheck:
      disable: true

  database:
    image: postgres:15
    environment:
      POSTGRES_USER: fiftytwo
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in deploy/.env}
    volumes:
      - books:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=fiftytwo]
      interval: 3s
      retries: 20
    restart: unless-stopped

volumes:
  books:
  data:
