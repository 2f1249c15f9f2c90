# Postgres and LocalStack for people with Docker. Tests need neither this file nor Docker.
#
#   docker compose -f localstack/compose.yaml up --wait
#   export WORKER_TEST_DATABASE_URL=postgres://postgres:postgres@127.0.0.1:5432/postgres
#   export WORKER_TEST_SQS_URL=http://127.0.0.1:4566
name: worker-localstack

services:
  postgres:
    image: postgres:17
    command: ["postgres", "-c", "max_connections=500"]
    environment:
      POSTGRES_PASSWORD: postgres
    ports:
      - "127.0.0.1:5432:5432"
    shm_size: 256mb
    healthcheck:
      # Over TCP, because the server that sets the cluster up answers on the Unix socket.
      test: ["CMD", "pg_isready", "--host=127.0.0.1", "--username=postgres"]
      interval: 1s
      retries: 60

  localstack:
    # Later images need an account token.
    image: localstack/localstack:4.14.0
    environment:
      SERVICES: sqs
      EAGER_SERVICE_LOADING: "1"
      SQS_ENDPOINT_STRATEGY: path
      SQS_DISABLE_CLOUDWATCH_METRICS: "1"
      LOCALSTACK_HOST: 127.0.0.1:4566
      DISABLE_EVENTS: "1"
      SKIP_SSL_CERT_DOWNLOAD: "1"
    ports:
      - "127.0.0.1:4566:4566"
    healthcheck:
      test: ["CMD", "curl", "--fail", "--silent", "http://127.0.0.1:4566/_localstack/health"]
      interval: 1s
      retries: 60
