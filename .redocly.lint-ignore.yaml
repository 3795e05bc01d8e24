api.yaml:
  # The service runs on the user's own machine.
  no-server-example.com:
    - '#/servers/0/url'
  # A WebSocket opens with 101.
  operation-2xx-response:
    - '#/paths/~1scenes~1{scene}~1stream/get/responses'
