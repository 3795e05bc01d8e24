name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
          cache: maven
      - run: scripts/test
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: reports
          path: |
            target/*-reports
            target/pictures
            target/lint.log

  image:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    env:
      DIORAMA_TOKEN: only-for-this-job
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: docker build -t diorama .
      - run: docker run -d --name diorama -p 127.0.0.1:8080:8080 -e DIORAMA_TOKEN diorama
      - name: Wait until it is healthy
        run: timeout 180 sh -c 'until docker ps -q -f name=diorama -f health=healthy | grep -q .; do sleep 2; done'
      - run: python3 -m venv "$RUNNER_TEMP/venv" && "$RUNNER_TEMP/venv/bin/pip" install ./clients/python
      - run: '"$RUNNER_TEMP/venv/bin/python" examples/arm.py "$RUNNER_TEMP/captures" --no-sliders'
      - if: always()
        run: docker logs diorama
