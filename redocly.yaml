apis:
  diorama:
    root: api.yaml
extends: [recommended-strict]
rules:
  operation-description: error
  parameter-description: error
  no-invalid-media-type-examples: error
  no-invalid-parameter-examples: error
  no-invalid-schema-examples: error
