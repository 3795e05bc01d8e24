openapi: 3.0.3
info:
  title: Diorama
  version: '1'
  license: {name: Apache-2.0, url: 'https://www.apache.org/licenses/LICENSE-2.0'}
  description: |
    A 3D scene graph as a service. Post nodes, watch them live at `/view/{scene}`, fetch PNGs.

    - **Space** is right-handed, in metres. A matrix is 16 numbers, column-major; local = T·R·S. A quaternion is
      x, y, z, w. Every number is finite and within ±1e30.
    - **Colours** are `"#rrggbb"` in sRGB, or 3 or 4 linear numbers.
    - **Ids** have 1 to 200 characters of any script, with no `/`, `\` or control character, and are not `.` or `..`.
    - **Bodies** are read whatever `Content-Type` says. A binary form is recognised by its first four bytes.
    - **Writes** are atomic and answer with the scene's new `revision`. A refused write changes nothing. A
      `DELETE` with a body is a 422.
    - **Errors** are RFC 9457 problems. An unknown field or query parameter is an error, except for `_`.
    - **Answers may gain fields.** Ignore those that you do not know.
servers:
  - url: http://localhost:8080/api/v1
security: [{}, {token: []}]
tags:
  - {name: Scenes, description: Scenes and their settings}
  - {name: Nodes, description: The hierarchy and what it shows}
  - {name: Meshes, description: Geometry stored in a scene}
  - {name: Assets, description: 'Uploaded models and images, shared by all scenes'}
  - {name: History, description: 'Past revisions, backups and the trash'}
  - {name: Views, description: 'Draw lists, pictures and the stream'}
  - {name: Queries, description: 'Rays, picks, overlaps, collisions, distances and nearest nodes'}
  - {name: Physics, description: Rigid bodies}
  - {name: Navigation, description: Paths and the walkable surface}
  - {name: Events, description: What happens in a scene}
  - {name: Controls, description: 'Sliders, buttons and readouts in the page'}
  - {name: Access, description: 'Named tokens, and sharing'}
  - {name: Service, description: The service itself}

paths:
  /status:
    get:
      tags: [Service]
      operationId: getStatus
      summary: Version, store and renderer
      description: The service runs without a renderer too; `renderer.problem` then says what to install.
      responses:
        '200':
          description: The status.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Status'}
              example: {version: 0.1.0, store: sqlite, renderer: {available: true, name: llvmpipe, hardware: false}}
        '400': {$ref: '#/components/responses/Unparseable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '422': {$ref: '#/components/responses/Invalid'}

  /session:
    get:
      tags: [Service]
      operationId: getSession
      summary: What the caller may do
      description: A missing or wrong token is no error here; `access` is then `none`.
      responses:
        '200': {$ref: '#/components/responses/Session'}
        '400': {$ref: '#/components/responses/Unparseable'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '422': {$ref: '#/components/responses/Invalid'}
        '503': {$ref: '#/components/responses/Unavailable'}
    post:
      tags: [Service]
      operationId: signIn
      summary: Sign a browser in
      description: Sets an `HttpOnly` cookie that gives the same access as the request's Bearer token.
      responses:
        '200': {$ref: '#/components/responses/Session'}
        '400': {$ref: '#/components/responses/Unparseable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '422': {$ref: '#/components/responses/Invalid'}
        '503': {$ref: '#/components/responses/Unavailable'}
    delete:
      tags: [Service]
      operationId: signOut
      summary: Sign a browser out
      description: Removes the cookie from the browser. A copy of it holds until the token is changed.
      responses:
        '204': {description: The browser is signed out.}
        '400': {$ref: '#/components/responses/Unparseable'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '422': {$ref: '#/components/responses/Invalid'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /tokens:
    get:
      tags: [Access]
      operationId: listTokens
      summary: List the named tokens
      description: Oldest first, without their secrets and without those that have expired. It needs write access to every scene.
      parameters:
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/cursor'
      responses:
        '200':
          description: A page of tokens.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/TokenPage'}
              example:
                items:
                  - {id: 064bf31c5a7e405c19d2, name: Customer, access: read, scenes: [demo], full: false, createdAt: '2026-03-01T09:30:12.345Z'}
                next: null
        '400': {$ref: '#/components/responses/Unparseable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '422': {$ref: '#/components/responses/Invalid'}
        '503': {$ref: '#/components/responses/Unavailable'}
    post:
      tags: [Access]
      operationId: createToken
      summary: Make a named token
      description: >
        It needs write access to every scene. The secret is in this answer only, so `Idempotency-Key` has no effect. A token
        that a named token makes expires no later than that one, and is revoked with it.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/TokenInput'}
            example: {name: Customer, access: read, scenes: [demo]}
      responses:
        '201':
          description: The token, with its secret in `token`.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Token'}
              example: {id: 064bf31c5a7e405c19d2, token: dio_0123456789abcdef0123456789abcdef01234567, name: Customer, access: read,
                        scenes: [demo], full: false, createdAt: '2026-03-01T09:30:12.345Z'}
        '400': {$ref: '#/components/responses/Unparseable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/Busy'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /tokens/{id}:
    parameters:
      - {name: id, in: path, required: true, description: 'The token''s `id`, not its secret.', schema: {type: string}}
    delete:
      tags: [Access]
      operationId: revokeToken
      summary: Revoke a named token
      description: It needs write access to every scene. The tokens that this one made are revoked too, and all their streams close.
      responses:
        '204': {description: The token is revoked.}
        '400': {$ref: '#/components/responses/Unparseable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/Missing'}
        '422': {$ref: '#/components/responses/Invalid'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /scenes:
    get:
      tags: [Scenes]
      operationId: listScenes
      summary: List the scenes
      description: In the order of their ids.
      parameters:
        - {name: id, in: query, description: 'Only this scene, if it exists.', schema: {type: string}}
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/cursor'
      responses:
        '200':
          description: A page of scenes.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ScenePage'}
              example:
                items:
                  - {id: demo, revision: 1, nodeCount: 0, bounds: null, up: 'y', background: '#20242b',
                     toneMapping: neutral, exposure: 1, shadows: false, occlusion: false,
                     gravity: [0, -9.81, 0], physics: {running: false}, clock: {time: 2.5, speed: 1}}
                next: null
        '400': {$ref: '#/components/responses/Unparseable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /scenes/{scene}:
    parameters:
      - $ref: '#/components/parameters/scene'
    get:
      tags: [Scenes]
      operationId: getScene
      summary: Read a scene's size and settings
      description: The answer can be sent back with `PUT`.
      parameters:
        - $ref: '#/components/parameters/revision'
        - $ref: '#/components/parameters/at'
        - $ref: '#/components/parameters/time'
      responses:
        '200':
          description: The scene.
          headers: {ETag: {$ref: '#/components/headers/Revision'}}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Scene'}
              example: {id: demo, revision: 1, nodeCount: 1, bounds: {min: [-0.5, 0, -0.5], max: [0.5, 1, 0.5]}, up: 'y',
                        background: '#20242b', toneMapping: neutral, exposure: 1, shadows: false, occlusion: false,
                        gravity: [0, -9.81, 0], physics: {running: false}, clock: {time: 2.5, speed: 1}}
        '400': {$ref: '#/components/responses/Unparseable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/Missing'}
        '410': {$ref: '#/components/responses/Gone'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '503': {$ref: '#/components/responses/Unavailable'}
    put:
      tags: [Scenes]
      operationId: putScene
      summary: Create a scene, or change its settings
      description: >
        Settings that are left out stay as they are, and `null` brings back a default. The nodes stay. Changing `up` in
        a scene that has nodes is a 409.
      parameters:
        - $ref: '#/components/parameters/ifMatch'
        - $ref: '#/components/parameters/createOnly'
        - $ref: '#/components/parameters/idempotencyKey'
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/SceneInput'}
            example: {background: '#f4f1ea', exposure: 1.2}
      responses:
        '200': {$ref: '#/components/responses/Written'}
        '201': {$ref: '#/components/responses/Created'}
        '400': {$ref: '#/components/responses/Unparseable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '409': {$ref: '#/components/responses/Conflict'}
        '412': {$ref: '#/components/responses/Stale'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/Busy'}
        '503': {$ref: '#/components/responses/Unavailable'}
    delete:
      tags: [Scenes]
      operationId: deleteScene
      summary: Delete a scene
      description: >
        Moves it to the trash, with its history and the files that it uses. Its id is free at once, and a later scene of
        that id continues from a higher revision.
      parameters:
        - {name: purge, in: query, description: 'Erases it, so that it cannot be restored.', schema: {type: boolean, default: false}}
        - $ref: '#/components/parameters/ifMatch'
        - $ref: '#/components/parameters/createOnly'
        - $ref: '#/components/parameters/idempotencyKey'
      responses:
        '200': {$ref: '#/components/responses/Written'}
        '400': {$ref: '#/components/responses/Unparseable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/Missing'}
        '409': {$ref: '#/components/responses/Conflict'}
        '412': {$ref: '#/components/responses/Stale'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /scenes/{scene}/nodes:
    parameters:
      - $ref: '#/components/parameters/scene'
    get:
      tags: [Nodes]
      operationId: listNodes
      summary: List nodes
      description: >
        Filters combine. With `parent` the nodes come in their order as children; otherwise in no promised order. A
        node that stays as it is between two pages is listed exactly once.
      parameters:
        - name: parent
          in: query
          description: Only this node's children. Empty for the top level.
          allowEmptyValue: true
          schema: {type: string}
        - {name: under, in: query, description: 'Only this node''s descendants, without the node.', schema: {type: string}}
        - {name: name, in: query, description: Only nodes with exactly this name., schema: {type: string}}
        - {name: tag, in: query, description: 'Only nodes with this tag. If it is repeated, with all of them.', schema: {type: array, items: {type: string}}}
        - name: where
          in: query
          description: >-
            Only nodes whose `data` meets a condition such as `data.floor=2`: a path, one of `=`, `!=`, `<`, `<=`, `>` and `>=`, and a
            JSON value or a bare text. A node that lacks the field meets none. It may be repeated, up to 32 times.
          schema: {type: array, items: {type: string}}
        - {name: fields, in: query, description: 'The only fields that each node is to have, with commas: `id,data`.', schema: {type: string}}
        - {name: id, in: query, description: 'Only this node, if it exists.', schema: {type: string}}
        - {name: maxChildren, in: query, description: Cuts each node's `children` to so many ids., schema: {type: integer, minimum: 0}}
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/revision'
        - $ref: '#/components/parameters/at'
        - $ref: '#/components/parameters/time'
      responses:
        '200':
          description: A page of nodes.
          headers: {ETag: {$ref: '#/components/headers/Revision'}}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/NodePage'}
              example:
                items:
                  - {id: cart, parent: null, position: [2, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1], visible: true, children: [],
                     world: {matrix: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 2, 0, 0, 1], position: [2, 0, 0], rotation: [0, 0, 0, 1],
                             scale: [1, 1, 1], trsExact: true, bounds: null}}
                next: null
        '400': {$ref: '#/components/responses/Unparseable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/Missing'}
        '410': {$ref: '#/components/responses/Gone'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '503': {$ref: '#/components/responses/Unavailable'}
    post:
      tags: [Nodes]
      operationId: createNodes
      summary: Create nodes
      description: >
        One node or an array, with parents and children in any order; `children` may nest nodes. A missing scene is
        created. An id that is taken, or a cycle of parents, is a 409.
      parameters:
        - $ref: '#/components/parameters/ifMatch'
        - $ref: '#/components/parameters/createOnly'
        - $ref: '#/components/parameters/idempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              anyOf:
                - $ref: '#/components/schemas/NodeInput'
                - {type: array, items: {$ref: '#/components/schemas/NodeInput'}}
            example: {id: crate, mesh: {shape: box}, position: [0, 0.5, 0], material: {color: '#c8873c'}}
      responses:
        '201':
          description: The nodes exist. `ids` has them in the order of the request, each before those that it nests.
          headers:
            ETag: {$ref: '#/components/headers/Revision'}
            Location: {description: 'The first node, relative to the request.', schema: {type: string}}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Written'}
              example: {revision: 1, ids: [crate]}
        '400': {$ref: '#/components/responses/Unparseable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '409': {$ref: '#/components/responses/Conflict'}
        '412': {$ref: '#/components/responses/Stale'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/Busy'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /scenes/{scene}/nodes/{id}:
    parameters:
      - $ref: '#/components/parameters/scene'
      - $ref: '#/components/parameters/node'
    get:
      tags: [Nodes]
      operationId: getNode
      summary: Read a node
      description: What was written, with its children's ids and its place in the world. It can be sent back with `PUT`.
      parameters:
        - $ref: '#/components/parameters/revision'
        - $ref: '#/components/parameters/at'
        - $ref: '#/components/parameters/time'
      responses:
        '200':
          description: The node.
          headers: {ETag: {$ref: '#/components/headers/Revision'}}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Node'}
        '400': {$ref: '#/components/responses/Unparseable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/Missing'}
        '410': {$ref: '#/components/responses/Gone'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '503': {$ref: '#/components/responses/Unavailable'}
    put:
      tags: [Nodes]
      operationId: putNode
      summary: Create or replace a node
      description: >
        Fields that are left out go back to their defaults, `parent` among them; a model's node keeps its parent. The
        children stay, and nodes nested in `children` are put too. A missing scene is created.
      parameters:
        - $ref: '#/components/parameters/durable'
        - $ref: '#/components/parameters/ifMatch'
        - $ref: '#/components/parameters/createOnly'
        - $ref: '#/components/parameters/idempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/NodeInput'}
            example: {mesh: {shape: box, size: [2, 1, 1]}, position: [0, 0.5, 0]}
      responses:
        '200': {$ref: '#/components/responses/Written'}
        '201': {$ref: '#/components/responses/Created'}
        '400': {$ref: '#/components/responses/Unparseable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '409': {$ref: '#/components/responses/Conflict'}
        '412': {$ref: '#/components/responses/Stale'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/Busy'}
        '503': {$ref: '#/components/responses/Unavailable'}
    patch:
      tags: [Nodes]
      operationId: patchNode
      summary: Change a node
      description: >
        A JSON merge patch (RFC 7396): objects merge, and `null` removes a field. Any spelling of rotation replaces the
        stored one, and `matrix` replaces position, rotation and scale. Writing some of those three to a node with a
        matrix decomposes it first, which is a 409 if it holds shear. A new kind of mesh or projection replaces the old
        kind's fields.
      parameters:
        - $ref: '#/components/parameters/durable'
        - $ref: '#/components/parameters/ifMatch'
        - $ref: '#/components/parameters/createOnly'
        - $ref: '#/components/parameters/idempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/NodeInput'}
            example: {eulerDeg: [0, 30, 0], material: {color: '#3c78c8'}}
      responses:
        '200': {$ref: '#/components/responses/Written'}
        '400': {$ref: '#/components/responses/Unparseable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/Missing'}
        '409': {$ref: '#/components/responses/Conflict'}
        '412': {$ref: '#/components/responses/Stale'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/Busy'}
        '503': {$ref: '#/components/responses/Unavailable'}
    delete:
      tags: [Nodes]
      operationId: deleteNode
      summary: Remove a node with its subtree
      description: A node that a model brought goes only with the node that places it (409); hide it instead.
      parameters:
        - $ref: '#/components/parameters/ifMatch'
        - $ref: '#/components/parameters/createOnly'
        - $ref: '#/components/parameters/idempotencyKey'
      responses:
        '200': {$ref: '#/components/responses/Written'}
        '400': {$ref: '#/components/responses/Unparseable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/Missing'}
        '409': {$ref: '#/components/responses/Conflict'}
        '412': {$ref: '#/components/responses/Stale'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /scenes/{scene}/outline:
    parameters:
      - $ref: '#/components/parameters/scene'
    post:
      tags: [Nodes]
      operationId: outline
      summary: Read the rows of a tree view
      description: >
        The hierarchy as the rows of a tree view. It changes nothing. The rows are the top level and the children of the
        nodes in `open`, parents first. With `search`, `kind`
        or `under` they are all the nodes that match, however deep. An id that names no node is passed over.
      parameters:
        - $ref: '#/components/parameters/revision'
        - $ref: '#/components/parameters/at'
        - $ref: '#/components/parameters/time'
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/OutlineInput'}
            example: {open: [cart], offset: 0, limit: 100}
      responses:
        '200':
          description: The rows from `offset` on.
          headers: {ETag: {$ref: '#/components/headers/Revision'}}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Outline'}
              example:
                revision: 1
                total: 1
                offset: 0
                rows: [{id: crate, kind: mesh, depth: 0, childCount: 0, visible: true, hidden: false}]
        '400': {$ref: '#/components/responses/Unparseable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/Missing'}
        '410': {$ref: '#/components/responses/Gone'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/Busy'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /scenes/{scene}/batch:
    parameters:
      - $ref: '#/components/parameters/scene'
    post:
      tags: [Nodes]
      operationId: applyBatch
      summary: Apply several operations on nodes and meshes as one
      description: >
        In order, all or none. A missing scene is created. The answer's `ids` has the nodes of the `create` and `put`
        operations.
      parameters:
        - $ref: '#/components/parameters/durable'
        - $ref: '#/components/parameters/ifMatch'
        - $ref: '#/components/parameters/createOnly'
        - $ref: '#/components/parameters/idempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Batch'}
            example:
              ops:
                - {op: put, id: pallet, node: {position: [2, 0, 0]}}
                - {op: patch, id: crate, node: {parent: pallet}}
                - {op: putMesh, id: scan, mesh: {mode: points, positions: [0, 0, 0, 1, 0, 0]}}
      responses:
        '200': {$ref: '#/components/responses/Written'}
        '400': {$ref: '#/components/responses/Unparseable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/Missing'}
        '409': {$ref: '#/components/responses/Conflict'}
        '412': {$ref: '#/components/responses/Stale'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/Busy'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /scenes/{scene}/transforms:
    parameters:
      - $ref: '#/components/parameters/scene'
    post:
      tags: [Nodes]
      operationId: setTransforms
      summary: Write many local poses
      description: >
        The fast way to move things. A node with a matrix has it decomposed first, which is a 409 if it holds shear and
        not all three arrays are given.
      parameters:
        - $ref: '#/components/parameters/durable'
        - $ref: '#/components/parameters/ifMatch'
        - $ref: '#/components/parameters/createOnly'
        - $ref: '#/components/parameters/idempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Transforms'}
            example: {ids: [crate], positions: [1, 0.5, 0], rotations: [0, 0, 0, 1]}
          application/octet-stream:
            schema: {type: string, format: binary, description: The binary pose form of docs/live-data.md.}
      responses:
        '200': {$ref: '#/components/responses/Written'}
        '400': {$ref: '#/components/responses/Unparseable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/Missing'}
        '409': {$ref: '#/components/responses/Conflict'}
        '412': {$ref: '#/components/responses/Stale'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/Busy'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /scenes/{scene}/joints:
    parameters:
      - $ref: '#/components/parameters/scene'
    get:
      tags: [Nodes]
      operationId: listJoints
      summary: List joints
      description: In the order of their creation.
      parameters:
        - name: under
          in: query
          description: Only the joints at or below this node.
          schema: {type: string}
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/revision'
        - $ref: '#/components/parameters/at'
        - $ref: '#/components/parameters/time'
      responses:
        '200':
          description: A page of joints.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/JointPage'}
              example:
                items: [{node: 'arm:forearm', name: elbow, type: revolute, value: 0.5, min: -2, max: 2, mimic: null}]
                next: null
        '400': {$ref: '#/components/responses/Unparseable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/Missing'}
        '410': {$ref: '#/components/responses/Gone'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '503': {$ref: '#/components/responses/Unavailable'}
    post:
      tags: [Nodes]
      operationId: setJoints
      summary: Set joints by their names
      description: >
        For one robot, or in an array for many. A value past a limit is taken, and named in `outOfLimits`. A mimic joint
        cannot be set.
      parameters:
        - name: durable
          in: query
          description: As for transforms.
          schema: {type: boolean, default: true}
        - $ref: '#/components/parameters/ifMatch'
        - $ref: '#/components/parameters/createOnly'
        - $ref: '#/components/parameters/idempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              oneOf:
                - $ref: '#/components/schemas/JointValues'
                - {type: array, items: {$ref: '#/components/schemas/JointValues'}}
            example: {under: arm, values: {elbow: 0.5}}
      responses:
        '200':
          description: The write is committed.
          headers: {ETag: {$ref: '#/components/headers/Revision'}}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/JointsWritten'}
              example: {revision: 2, outOfLimits: []}
        '400': {$ref: '#/components/responses/Unparseable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/Missing'}
        '412': {$ref: '#/components/responses/Stale'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/Busy'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /scenes/{scene}/simulate:
    parameters:
      - $ref: '#/components/parameters/scene'
    post:
      tags: [Physics]
      operationId: simulate
      summary: Let the bodies move
      description: >
        Steps the scene's bodies, and writes their poses and velocities as one revision. It leaves the clock alone, and
        is a 409 if a body that it moved was written meanwhile. The same revision, `time` and request give the same
        result. A dry run writes nothing, needs only read access, and may name a `revision` or `at`.
      parameters:
        - $ref: '#/components/parameters/revision'
        - $ref: '#/components/parameters/at'
        - $ref: '#/components/parameters/time'
        - $ref: '#/components/parameters/ifMatch'
        - $ref: '#/components/parameters/createOnly'
        - $ref: '#/components/parameters/idempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Simulation'}
            example: {untilRest: true}
      responses:
        '200':
          description: What came of it.
          headers:
            ETag: {$ref: '#/components/headers/Revision'}
            Diorama-Warnings:
              description: Why some bodies were not simulated, as a JSON array of strings. Absent if all were.
              schema: {type: string}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Simulated'}
              example: {revision: 2, seconds: 1.15, atRest: true, moved: [crate], contacts: [[crate, floor]]}
        '400': {$ref: '#/components/responses/Unparseable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/Missing'}
        '409': {$ref: '#/components/responses/Conflict'}
        '410': {$ref: '#/components/responses/Gone'}
        '412': {$ref: '#/components/responses/Stale'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/Busy'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /scenes/{scene}/impulse:
    parameters:
      - $ref: '#/components/parameters/scene'
    post:
      tags: [Physics]
      operationId: applyImpulse
      summary: Strike a body
      description: Changes its velocities. It moves with the next `simulate`, or at once if physics is running.
      parameters:
        - name: durable
          in: query
          description: As for transforms.
          schema: {type: boolean, default: true}
        - $ref: '#/components/parameters/ifMatch'
        - $ref: '#/components/parameters/createOnly'
        - $ref: '#/components/parameters/idempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Impulse'}
            example: {node: crate, impulse: [20, 0, 0]}
      responses:
        '200': {$ref: '#/components/responses/Written'}
        '400': {$ref: '#/components/responses/Unparseable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/Missing'}
        '409': {$ref: '#/components/responses/Conflict'}
        '412': {$ref: '#/components/responses/Stale'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/Busy'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /scenes/{scene}/relative:
    parameters:
      - $ref: '#/components/parameters/scene'
    get:
      tags: [Nodes]
      operationId: getRelative
      summary: One node's pose in another's space
      description: A frame that a scale of zero has collapsed is a 409.
      parameters:
        - {name: node, in: query, required: true, description: The node., schema: {type: string}, example: crate}
        - {name: frame, in: query, description: The other node; by default the world., schema: {type: string}}
        - $ref: '#/components/parameters/revision'
        - $ref: '#/components/parameters/at'
        - $ref: '#/components/parameters/time'
      responses:
        '200':
          description: The pose.
          headers: {ETag: {$ref: '#/components/headers/Revision'}}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Relative'}
              example:
                matrix: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0.5, 0, 1]
                position: [0, 0.5, 0]
                rotation: [0, 0, 0, 1]
                scale: [1, 1, 1]
                trsExact: true
        '400': {$ref: '#/components/responses/Unparseable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/Missing'}
        '409': {$ref: '#/components/responses/Conflict'}
        '410': {$ref: '#/components/responses/Gone'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/Busy'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /scenes/{scene}/convert:
    parameters:
      - $ref: '#/components/parameters/scene'
    post:
      tags: [Nodes]
      operationId: convert
      summary: Take points, vectors, normals and planes from one space to another
      description: >
        It changes nothing. A plane is `[nx, ny, nz, c]` with n·x = c. Normals come back as unit vectors. It is a 409 if
        `to` has a scale of zero,
        or if `from` has and normals or planes are given.
      parameters:
        - $ref: '#/components/parameters/revision'
        - $ref: '#/components/parameters/at'
        - $ref: '#/components/parameters/time'
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Conversion'}
            example: {from: crate, to: null, points: [[0, 0.5, 0]]}
      responses:
        '200':
          description: The lists that were given, each in its own shape.
          headers: {ETag: {$ref: '#/components/headers/Revision'}}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Conversion'}
              example: {points: [[0, 1, 0]]}
        '400': {$ref: '#/components/responses/Unparseable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/Missing'}
        '409': {$ref: '#/components/responses/Conflict'}
        '410': {$ref: '#/components/responses/Gone'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/Busy'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /scenes/{scene}/meshes:
    parameters:
      - $ref: '#/components/parameters/scene'
    get:
      tags: [Meshes]
      operationId: listMeshes
      summary: List the stored meshes
      description: In the order of their ids, without their arrays.
      parameters:
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/revision'
        - $ref: '#/components/parameters/at'
        - $ref: '#/components/parameters/time'
      responses:
        '200':
          description: A page of meshes.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/MeshPage'}
              example:
                items: [{id: sail, hash: 5f1c09d2, mode: triangles, vertexCount: 3, bounds: {min: [0, 0, 0], max: [1, 2, 0]}}]
                next: null
        '400': {$ref: '#/components/responses/Unparseable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/Missing'}
        '410': {$ref: '#/components/responses/Gone'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /scenes/{scene}/meshes/{id}:
    parameters:
      - $ref: '#/components/parameters/scene'
      - $ref: '#/components/parameters/mesh'
    get:
      tags: [Meshes]
      operationId: getMesh
      summary: Read a stored mesh
      description: As it was written, with the normals that were computed for it. It can be sent back with `PUT`.
      parameters:
        - $ref: '#/components/parameters/meshFormat'
        - $ref: '#/components/parameters/revision'
        - $ref: '#/components/parameters/at'
        - $ref: '#/components/parameters/time'
      responses:
        '200': {$ref: '#/components/responses/Mesh'}
        '400': {$ref: '#/components/responses/Unparseable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/Missing'}
        '410': {$ref: '#/components/responses/Gone'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '503': {$ref: '#/components/responses/Unavailable'}
    put:
      tags: [Meshes]
      operationId: putMesh
      summary: Store a mesh
      description: It needs `positions`. Nodes that use the mesh follow. A missing scene is created.
      parameters:
        - $ref: '#/components/parameters/durable'
        - $ref: '#/components/parameters/ifMatch'
        - $ref: '#/components/parameters/createOnly'
        - $ref: '#/components/parameters/idempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/MeshInput'}
            example: {positions: [0, 0, 0, 1, 0, 0, 0, 2, 0]}
          application/octet-stream:
            schema: {type: string, format: binary, description: The binary mesh form of docs/live-data.md.}
      responses:
        '200': {$ref: '#/components/responses/Written'}
        '201': {$ref: '#/components/responses/Created'}
        '400': {$ref: '#/components/responses/Unparseable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '409': {$ref: '#/components/responses/Conflict'}
        '412': {$ref: '#/components/responses/Stale'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/Busy'}
        '503': {$ref: '#/components/responses/Unavailable'}
    patch:
      tags: [Meshes]
      operationId: patchMesh
      summary: Change some fields of a mesh
      description: An array replaces the stored one, and `null` removes a field.
      parameters:
        - $ref: '#/components/parameters/durable'
        - $ref: '#/components/parameters/ifMatch'
        - $ref: '#/components/parameters/createOnly'
        - $ref: '#/components/parameters/idempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/MeshInput'}
            example: {positions: [0, 0, 0, 1, 0, 0, 0, 3, 0]}
      responses:
        '200': {$ref: '#/components/responses/Written'}
        '400': {$ref: '#/components/responses/Unparseable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/Missing'}
        '409': {$ref: '#/components/responses/Conflict'}
        '412': {$ref: '#/components/responses/Stale'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/Busy'}
        '503': {$ref: '#/components/responses/Unavailable'}
    delete:
      tags: [Meshes]
      operationId: deleteMesh
      summary: Remove a stored mesh
      description: A 409 while a node uses it.
      parameters:
        - $ref: '#/components/parameters/durable'
        - $ref: '#/components/parameters/ifMatch'
        - $ref: '#/components/parameters/createOnly'
        - $ref: '#/components/parameters/idempotencyKey'
      responses:
        '200': {$ref: '#/components/responses/Written'}
        '400': {$ref: '#/components/responses/Unparseable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/Missing'}
        '409': {$ref: '#/components/responses/Conflict'}
        '412': {$ref: '#/components/responses/Stale'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /scenes/{scene}/controls:
    parameters:
      - $ref: '#/components/parameters/scene'
    get:
      tags: [Controls]
      operationId: listControls
      summary: List the controls
      description: In the order of creation.
      parameters:
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/revision'
        - $ref: '#/components/parameters/at'
        - $ref: '#/components/parameters/time'
      responses:
        '200':
          description: A page of controls.
          headers: {ETag: {$ref: '#/components/headers/Revision'}}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ControlPage'}
              example: {items: [{id: speed, type: slider, label: Speed, value: 1.5, min: 0, max: 4}], next: null}
        '400': {$ref: '#/components/responses/Unparseable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/Missing'}
        '410': {$ref: '#/components/responses/Gone'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/Busy'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /scenes/{scene}/controls/{id}:
    parameters:
      - $ref: '#/components/parameters/scene'
      - {name: id, in: path, required: true, description: The control's id., schema: {type: string}, example: speed}
    get:
      tags: [Controls]
      operationId: getControl
      summary: Read a control
      description: The answer can be sent back with `PUT`.
      parameters:
        - $ref: '#/components/parameters/revision'
        - $ref: '#/components/parameters/at'
        - $ref: '#/components/parameters/time'
      responses:
        '200':
          description: The control.
          headers: {ETag: {$ref: '#/components/headers/Revision'}}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Control'}
              example: {id: speed, type: slider, label: Speed, value: 1.5, min: 0, max: 4}
        '400': {$ref: '#/components/responses/Unparseable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/Missing'}
        '410': {$ref: '#/components/responses/Gone'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/Busy'}
        '503': {$ref: '#/components/responses/Unavailable'}
    put:
      tags: [Controls]
      operationId: putControl
      summary: Create or replace a control
      description: It needs a `type`. One that is replaced keeps its place. A missing scene is created. A scene has 1,000 controls at most.
      parameters:
        - $ref: '#/components/parameters/durable'
        - $ref: '#/components/parameters/ifMatch'
        - $ref: '#/components/parameters/createOnly'
        - $ref: '#/components/parameters/idempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/ControlInput'}
            example: {type: slider, label: Speed, value: 1.5, min: 0, max: 4}
      responses:
        '200': {$ref: '#/components/responses/Written'}
        '201': {$ref: '#/components/responses/Created'}
        '400': {$ref: '#/components/responses/Unparseable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '409': {$ref: '#/components/responses/Conflict'}
        '412': {$ref: '#/components/responses/Stale'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/Busy'}
        '503': {$ref: '#/components/responses/Unavailable'}
    patch:
      tags: [Controls]
      operationId: patchControl
      summary: Set a value, or change a control
      description: Fields that are left out stay, and `null` brings back a default. A new `type` keeps only `label` and `group`.
      parameters:
        - $ref: '#/components/parameters/durable'
        - $ref: '#/components/parameters/ifMatch'
        - $ref: '#/components/parameters/createOnly'
        - $ref: '#/components/parameters/idempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/ControlInput'}
            example: {value: 2}
      responses:
        '200': {$ref: '#/components/responses/Written'}
        '400': {$ref: '#/components/responses/Unparseable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/Missing'}
        '409': {$ref: '#/components/responses/Conflict'}
        '412': {$ref: '#/components/responses/Stale'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/Busy'}
        '503': {$ref: '#/components/responses/Unavailable'}
    delete:
      tags: [Controls]
      operationId: deleteControl
      summary: Delete a control
      description: It leaves every open page.
      parameters:
        - $ref: '#/components/parameters/durable'
        - $ref: '#/components/parameters/ifMatch'
        - $ref: '#/components/parameters/createOnly'
        - $ref: '#/components/parameters/idempotencyKey'
      responses:
        '200': {$ref: '#/components/responses/Written'}
        '400': {$ref: '#/components/responses/Unparseable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/Missing'}
        '409': {$ref: '#/components/responses/Conflict'}
        '412': {$ref: '#/components/responses/Stale'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/Busy'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /scenes/{scene}/controls/{id}/press:
    parameters:
      - $ref: '#/components/parameters/scene'
      - {name: id, in: path, required: true, description: The control's id., schema: {type: string}, example: speed}
    post:
      tags: [Controls]
      operationId: pressControl
      summary: Press a button
      description: Listeners get a `control` event whose `value` is true. Nothing is stored. It needs write access.
      responses:
        '204': {description: The press is passed on.}
        '400': {$ref: '#/components/responses/Unparseable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/Missing'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/Busy'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /scenes/{scene}/revisions:
    parameters:
      - $ref: '#/components/parameters/scene'
    get:
      tags: [History]
      operationId: listRevisions
      summary: List the revisions that are kept
      description: >
        Newest first. Each can be read with `revision=` on any read or image route. Those that have kept only their poses and
        joints are not listed, and are read with `at=`.
      parameters:
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/cursor'
      responses:
        '200':
          description: A page of revisions.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/RevisionPage'}
              example: {items: [{revision: 2, committedAt: '2026-03-01T09:30:12.345Z', time: 41.2, posesOnly: true}], next: null,
                        keptSince: '2026-03-01T09:29:31.145Z'}
        '400': {$ref: '#/components/responses/Unparseable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/Missing'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /scenes/{scene}/revert:
    parameters:
      - $ref: '#/components/parameters/scene'
    post:
      tags: [History]
      operationId: revertScene
      summary: Go back to a revision
      description: >
        A new write that gives the scene the nodes, meshes, controls and settings that it had then. The revisions in between stay,
        so a revert can be reverted. The clock runs on.
      parameters:
        - $ref: '#/components/parameters/ifMatch'
        - $ref: '#/components/parameters/createOnly'
        - $ref: '#/components/parameters/idempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [revision]
              properties:
                revision: {type: integer, format: int64, minimum: 0}
            example: {revision: 1}
      responses:
        '200': {$ref: '#/components/responses/Written'}
        '400': {$ref: '#/components/responses/Unparseable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/Missing'}
        '409': {$ref: '#/components/responses/Conflict'}
        '410': {$ref: '#/components/responses/Gone'}
        '412': {$ref: '#/components/responses/Stale'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/Busy'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /scenes/{scene}/document:
    parameters:
      - $ref: '#/components/parameters/scene'
    get:
      tags: [History]
      operationId: getDocument
      summary: Back up a scene
      description: The whole scene at one revision, as one versioned document. It holds the meshes, and no history.
      parameters:
        - name: assets
          in: query
          description: The files of the models, textures and environment in use are embedded, unless this is `false`.
          schema: {type: boolean, default: true}
        - $ref: '#/components/parameters/revision'
        - $ref: '#/components/parameters/at'
        - $ref: '#/components/parameters/time'
      responses:
        '200':
          description: The document.
          headers: {ETag: {$ref: '#/components/headers/Revision'}}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Document'}
              example: {format: diorama-scene, version: 1, revision: 7, settings: {up: 'y'}, assets: [], meshes: [],
                        nodes: [{id: crate, parent: null, mesh: {shape: box}}]}
        '400': {$ref: '#/components/responses/Unparseable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/Missing'}
        '410': {$ref: '#/components/responses/Gone'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '503': {$ref: '#/components/responses/Unavailable'}
    put:
      tags: [History]
      operationId: putDocument
      summary: Restore a scene
      description: >
        Creates the scene, or replaces all of it, in one write. The limits on the size of bodies do not apply. An
        embedded file becomes an asset unless one has that id already; a needed asset that is neither embedded nor
        here is a 422.
      parameters:
        - $ref: '#/components/parameters/ifMatch'
        - $ref: '#/components/parameters/createOnly'
        - $ref: '#/components/parameters/idempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Document'}
            example: {format: diorama-scene, version: 1, nodes: [{id: crate, mesh: {shape: box}}]}
      responses:
        '200': {$ref: '#/components/responses/Written'}
        '201': {$ref: '#/components/responses/Created'}
        '400': {$ref: '#/components/responses/Unparseable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '409': {$ref: '#/components/responses/Conflict'}
        '412': {$ref: '#/components/responses/Stale'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/Busy'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /scenes/{scene}/export.glb:
    parameters:
      - $ref: '#/components/parameters/scene'
    get:
      tags: [Scenes]
      operationId: exportScene
      summary: The scene as a GLB
      description: >
        Binary glTF 2.0 with Y up: hierarchy, names, meshes, materials, textures, skins, cameras and lights, as they stand
        at the time of the read. All that moves is the animation `Scene`; after it come the placed models' own.
      parameters:
        - name: node
          in: query
          description: Only this node's subtree, where it is in the world.
          schema: {type: string}
          example: crate
        - $ref: '#/components/parameters/revision'
        - $ref: '#/components/parameters/at'
        - $ref: '#/components/parameters/time'
      responses:
        '200':
          description: The file.
          headers:
            ETag: {$ref: '#/components/headers/Revision'}
            Diorama-Warnings:
              description: The parts of the scene that glTF cannot hold, as a JSON array of strings. Absent if there is nothing.
              schema: {type: string}
          content:
            model/gltf-binary:
              schema: {type: string, format: binary}
        '400': {$ref: '#/components/responses/Unparseable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/Missing'}
        '410': {$ref: '#/components/responses/Gone'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /trash:
    get:
      tags: [History]
      operationId: listTrash
      summary: List the deleted scenes
      description: >
        Newest first. A scene stays for `diorama.trash-time`, 7 days by default. When the disk is short, the oldest go
        early.
      parameters:
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/cursor'
      responses:
        '200':
          description: A page of deleted scenes.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/TrashPage'}
              example: {items: [{id: 064bf2e1a7c3d09be41f, scene: demo, deletedAt: '2026-03-01T09:30:12.345Z', bytes: 20480}], next: null}
        '400': {$ref: '#/components/responses/Unparseable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '422': {$ref: '#/components/responses/Invalid'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /trash/{id}:
    parameters:
      - {name: id, in: path, required: true, description: The entry's id in the trash., schema: {type: string}}
    delete:
      tags: [History]
      operationId: eraseFromTrash
      summary: Erase a deleted scene
      description: It cannot be restored afterwards. For `If-Match`, an entry's tag is its id.
      parameters:
        - $ref: '#/components/parameters/ifMatchTag'
        - $ref: '#/components/parameters/createOnly'
        - $ref: '#/components/parameters/idempotencyKey'
      responses:
        '204': {description: The scene is erased.}
        '400': {$ref: '#/components/responses/Unparseable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/Missing'}
        '412': {$ref: '#/components/responses/Stale'}
        '422': {$ref: '#/components/responses/Invalid'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /trash/{id}/restore:
    parameters:
      - {name: id, in: path, required: true, description: The entry's id in the trash., schema: {type: string}}
    post:
      tags: [History]
      operationId: restoreFromTrash
      summary: Bring a deleted scene back
      description: >
        A 409 if its name is taken. Its history keeps its numbers, and the restoration is a revision above any that the
        name has had. Assets that it uses come back if they were deleted meanwhile. `If-Match` and `If-None-Match` apply
        to the scene of that name.
      parameters:
        - $ref: '#/components/parameters/ifMatch'
        - $ref: '#/components/parameters/createOnly'
        - $ref: '#/components/parameters/idempotencyKey'
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                scene: {type: string, description: 'The id that it is to have, if not the one that it had.'}
            example: {scene: demo-before}
      responses:
        '200':
          description: The scene is back.
          headers: {ETag: {$ref: '#/components/headers/Revision'}}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Restored'}
              example: {scene: demo-before, revision: 14}
        '400': {$ref: '#/components/responses/Unparseable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/Missing'}
        '409': {$ref: '#/components/responses/Conflict'}
        '412': {$ref: '#/components/responses/Stale'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/Busy'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /assets:
    get:
      tags: [Assets]
      operationId: listAssets
      summary: List the assets
      description: In the order of their ids.
      parameters:
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/cursor'
      responses:
        '200':
          description: A page of assets.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/AssetPage'}
              example: {items: [{id: wood, hash: 0b7e41aa, format: png, bytes: 5120, width: 64, height: 64}], next: null}
        '400': {$ref: '#/components/responses/Unparseable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '422': {$ref: '#/components/responses/Invalid'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /assets/{id}:
    parameters:
      - {name: id, in: path, required: true, description: The asset's id., schema: {type: string}, example: duck}
    get:
      tags: [Assets]
      operationId: getAsset
      summary: Describe an asset
      description: The same answer as its upload had.
      responses:
        '200': {$ref: '#/components/responses/Asset'}
        '400': {$ref: '#/components/responses/Unparseable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/Missing'}
        '422': {$ref: '#/components/responses/Invalid'}
        '503': {$ref: '#/components/responses/Unavailable'}
    put:
      tags: [Assets]
      operationId: putAsset
      summary: Upload a model or an image
      description: >
        A model (GLB, glTF, OBJ, STL, PLY, COLLADA, FBX, 3MF, 3DS, DXF or URDF), a zip of one with its side files, an image (PNG, JPEG,
        WebP, KTX2, GIF, BMP, TGA, TIFF or DDS) or an `.hdr` environment, told apart by their bytes. Uploading to an id again (200;
        the first time is 201) changes only later placements. LAS, LAZ, PCD, a PLY cloud of over 10 million points and a zip of
        3D Tiles become tiled models. They are streamed to disk, may be as large as `diorama.limits.streamed-size` when sent as
        the raw body, and show their progress in `GET /imports`.
      parameters:
        - $ref: '#/components/parameters/durable'
        - $ref: '#/components/parameters/ifMatchTag'
        - $ref: '#/components/parameters/createOnly'
        - $ref: '#/components/parameters/idempotencyKey'
        - $ref: '#/components/parameters/entry'
      requestBody: {$ref: '#/components/requestBodies/File'}
      responses:
        '200': {$ref: '#/components/responses/Asset'}
        '201': {$ref: '#/components/responses/Asset'}
        '400': {$ref: '#/components/responses/Unparseable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '409': {$ref: '#/components/responses/Conflict'}
        '412': {$ref: '#/components/responses/Stale'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/Busy'}
        '503': {$ref: '#/components/responses/Unavailable'}
    delete:
      tags: [Assets]
      operationId: deleteAsset
      summary: Remove an asset
      description: A 409 while a node places it or has it as its texture, or a scene as its environment. Scenes in the trash do not count.
      parameters:
        - $ref: '#/components/parameters/ifMatchTag'
        - $ref: '#/components/parameters/createOnly'
        - $ref: '#/components/parameters/idempotencyKey'
      responses:
        '204': {description: The asset is gone.}
        '400': {$ref: '#/components/responses/Unparseable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/Missing'}
        '409': {$ref: '#/components/responses/Conflict'}
        '412': {$ref: '#/components/responses/Stale'}
        '422': {$ref: '#/components/responses/Invalid'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /imports:
    get:
      tags: [Assets]
      operationId: listImports
      summary: See how far the uploads of tiled models have got
      description: Those that this instance is working on, the oldest first. One leaves the list when its upload is answered. A token for chosen scenes sees only its own.
      responses:
        '200':
          description: The imports under way.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ImportList'}
              example: {items: [{asset: campus, stage: tiling, progress: 0.42}]}
        '400': {$ref: '#/components/responses/Unparseable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '422': {$ref: '#/components/responses/Invalid'}

  /assets/{id}/thumbnail.png:
    parameters:
      - {name: id, in: path, required: true, description: The id of a model., schema: {type: string}, example: duck}
    get:
      tags: [Assets]
      operationId: getThumbnail
      summary: A picture of a stored model
      description: The model at rest, framed and lit automatically. The `ETag` covers the content and the parameters.
      parameters:
        - $ref: '#/components/parameters/share'
        - $ref: '#/components/parameters/thumbnailView'
        - $ref: '#/components/parameters/thumbnailUp'
        - $ref: '#/components/parameters/thumbnailShadow'
        - $ref: '#/components/parameters/thumbnailAzimuth'
        - $ref: '#/components/parameters/thumbnailElevation'
        - $ref: '#/components/parameters/thumbnailVariant'
        - $ref: '#/components/parameters/thumbnailEnvironment'
        - $ref: '#/components/parameters/width'
        - $ref: '#/components/parameters/height'
        - $ref: '#/components/parameters/background'
        - $ref: '#/components/parameters/ifNoneMatch'
      responses:
        '200': {$ref: '#/components/responses/Thumbnail'}
        '304': {$ref: '#/components/responses/NotModified'}
        '400': {$ref: '#/components/responses/Unparseable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/Missing'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/Busy'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /assets/{id}/thumbnail.jpg:
    parameters:
      - {name: id, in: path, required: true, description: The id of a model., schema: {type: string}, example: duck}
    get:
      tags: [Assets]
      operationId: getThumbnailJpeg
      summary: A JPEG of a stored model
      description: As the PNG, but what is transparent lies on white.
      parameters:
        - $ref: '#/components/parameters/share'
        - $ref: '#/components/parameters/thumbnailView'
        - $ref: '#/components/parameters/thumbnailUp'
        - $ref: '#/components/parameters/thumbnailShadow'
        - $ref: '#/components/parameters/thumbnailAzimuth'
        - $ref: '#/components/parameters/thumbnailElevation'
        - $ref: '#/components/parameters/thumbnailVariant'
        - $ref: '#/components/parameters/thumbnailEnvironment'
        - $ref: '#/components/parameters/width'
        - $ref: '#/components/parameters/height'
        - $ref: '#/components/parameters/background'
        - $ref: '#/components/parameters/quality'
        - $ref: '#/components/parameters/ifNoneMatch'
      responses:
        '200': {$ref: '#/components/responses/ThumbnailJpeg'}
        '304': {$ref: '#/components/responses/NotModified'}
        '400': {$ref: '#/components/responses/Unparseable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/Missing'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/Busy'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /thumbnail:
    post:
      tags: [Assets]
      operationId: makeThumbnail
      summary: A picture of a model file
      description: Takes any model that an asset can be, and stores nothing. A read token may call it.
      parameters:
        - $ref: '#/components/parameters/thumbnailView'
        - $ref: '#/components/parameters/thumbnailUp'
        - $ref: '#/components/parameters/thumbnailShadow'
        - $ref: '#/components/parameters/thumbnailAzimuth'
        - $ref: '#/components/parameters/thumbnailElevation'
        - $ref: '#/components/parameters/thumbnailVariant'
        - $ref: '#/components/parameters/thumbnailEnvironment'
        - $ref: '#/components/parameters/width'
        - $ref: '#/components/parameters/height'
        - $ref: '#/components/parameters/background'
        - $ref: '#/components/parameters/entry'
      requestBody: {$ref: '#/components/requestBodies/File'}
      responses:
        '200': {$ref: '#/components/responses/Thumbnail'}
        '400': {$ref: '#/components/responses/Unparseable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/Busy'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /thumbnail.jpg:
    post:
      tags: [Assets]
      operationId: makeThumbnailJpeg
      summary: A JPEG of a model file
      description: As the PNG, but what is transparent lies on white.
      parameters:
        - $ref: '#/components/parameters/thumbnailView'
        - $ref: '#/components/parameters/thumbnailUp'
        - $ref: '#/components/parameters/thumbnailShadow'
        - $ref: '#/components/parameters/thumbnailAzimuth'
        - $ref: '#/components/parameters/thumbnailElevation'
        - $ref: '#/components/parameters/thumbnailVariant'
        - $ref: '#/components/parameters/thumbnailEnvironment'
        - $ref: '#/components/parameters/width'
        - $ref: '#/components/parameters/height'
        - $ref: '#/components/parameters/background'
        - $ref: '#/components/parameters/quality'
        - $ref: '#/components/parameters/entry'
      requestBody: {$ref: '#/components/requestBodies/File'}
      responses:
        '200': {$ref: '#/components/responses/ThumbnailJpeg'}
        '400': {$ref: '#/components/responses/Unparseable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/Busy'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /scenes/{scene}/draw-list:
    parameters:
      - $ref: '#/components/parameters/scene'
    get:
      tags: [Views]
      operationId: getDrawList
      summary: All that is needed to draw a view
      description: >
        A view is `camera`, or `eye`, `target` and `up` with `fovYDeg` or `orthoHeight`. With neither, it frames the
        scene or the node `frame` from the front, right and above. Items outside the view are left out. Opaque items
        come first, grouped by state; then blended ones, far to near.
      parameters:
        - $ref: '#/components/parameters/camera'
        - $ref: '#/components/parameters/eye'
        - $ref: '#/components/parameters/target'
        - $ref: '#/components/parameters/up'
        - $ref: '#/components/parameters/fovYDeg'
        - $ref: '#/components/parameters/orthoHeight'
        - $ref: '#/components/parameters/frame'
        - $ref: '#/components/parameters/near'
        - $ref: '#/components/parameters/far'
        - $ref: '#/components/parameters/width'
        - $ref: '#/components/parameters/height'
        - $ref: '#/components/parameters/background'
        - $ref: '#/components/parameters/maxItems'
        - $ref: '#/components/parameters/clip'
        - $ref: '#/components/parameters/occlusion'
        - $ref: '#/components/parameters/portals'
        - $ref: '#/components/parameters/minSizePx'
        - $ref: '#/components/parameters/maxErrorPx'
        - $ref: '#/components/parameters/maxPoints'
        - $ref: '#/components/parameters/show'
        - $ref: '#/components/parameters/exclude'
        - $ref: '#/components/parameters/revision'
        - $ref: '#/components/parameters/at'
        - $ref: '#/components/parameters/time'
      responses:
        '200':
          description: The draw list.
          headers:
            ETag: {$ref: '#/components/headers/Revision'}
            Diorama-Warnings: {description: 'A JSON array of texts, if lights were left out.', schema: {type: string}}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/DrawList'}
        '400': {$ref: '#/components/responses/Unparseable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/Missing'}
        '410': {$ref: '#/components/responses/Gone'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/Busy'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /scenes/{scene}/bounds:
    parameters:
      - $ref: '#/components/parameters/scene'
    get:
      tags: [Views]
      operationId: getBounds
      summary: The hierarchy's boxes, as a view's planes judge them
      description: >
        For showing how a view is culled. The boxes come level by level from the top, and none from within a box that
        is outside. They hold their subtrees but need not be tight; hidden and empty subtrees have none.
      parameters:
        - $ref: '#/components/parameters/camera'
        - $ref: '#/components/parameters/eye'
        - $ref: '#/components/parameters/target'
        - $ref: '#/components/parameters/up'
        - $ref: '#/components/parameters/fovYDeg'
        - $ref: '#/components/parameters/orthoHeight'
        - $ref: '#/components/parameters/frame'
        - $ref: '#/components/parameters/near'
        - $ref: '#/components/parameters/far'
        - $ref: '#/components/parameters/width'
        - $ref: '#/components/parameters/height'
        - $ref: '#/components/parameters/background'
        - $ref: '#/components/parameters/maxItems'
        - $ref: '#/components/parameters/clip'
        - $ref: '#/components/parameters/occlusion'
        - $ref: '#/components/parameters/portals'
        - $ref: '#/components/parameters/minSizePx'
        - $ref: '#/components/parameters/maxErrorPx'
        - $ref: '#/components/parameters/maxPoints'
        - $ref: '#/components/parameters/show'
        - $ref: '#/components/parameters/exclude'
        - $ref: '#/components/parameters/revision'
        - $ref: '#/components/parameters/at'
        - $ref: '#/components/parameters/time'
        - $ref: '#/components/parameters/limit'
      responses:
        '200':
          description: The boxes.
          headers: {ETag: {$ref: '#/components/headers/Revision'}}
          content:
            application/json:
              schema:
                type: object
                required: [revision, boxes, truncated]
                properties:
                  revision: {type: integer, format: int64}
                  boxes:
                    type: array
                    items:
                      type: object
                      required: [min, max, verdict]
                      properties:
                        node: {type: string, description: Absent for a group of neighbours under a parent with many children.}
                        min: {$ref: '#/components/schemas/Vector'}
                        max: {$ref: '#/components/schemas/Vector'}
                        verdict: {type: string, enum: [inside, crossing, outside]}
                  truncated: {type: boolean, description: Whether `limit` cut off the finest boxes.}
              example: {revision: 1, boxes: [{node: crate, min: [-0.5, 0, -0.5], max: [0.5, 1, 0.5], verdict: inside}], truncated: false}
        '400': {$ref: '#/components/responses/Unparseable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/Missing'}
        '410': {$ref: '#/components/responses/Gone'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /scenes/{scene}/render.png:
    parameters:
      - $ref: '#/components/parameters/scene'
    get:
      tags: [Views]
      operationId: renderPng
      summary: A picture of a view
      description: 8-bit sRGB with straight alpha. The view is given as for the draw list.
      parameters:
        - $ref: '#/components/parameters/share'
        - $ref: '#/components/parameters/camera'
        - $ref: '#/components/parameters/eye'
        - $ref: '#/components/parameters/target'
        - $ref: '#/components/parameters/up'
        - $ref: '#/components/parameters/fovYDeg'
        - $ref: '#/components/parameters/orthoHeight'
        - $ref: '#/components/parameters/frame'
        - $ref: '#/components/parameters/near'
        - $ref: '#/components/parameters/far'
        - $ref: '#/components/parameters/width'
        - $ref: '#/components/parameters/height'
        - $ref: '#/components/parameters/background'
        - $ref: '#/components/parameters/maxItems'
        - $ref: '#/components/parameters/clip'
        - $ref: '#/components/parameters/occlusion'
        - $ref: '#/components/parameters/portals'
        - $ref: '#/components/parameters/minSizePx'
        - $ref: '#/components/parameters/maxErrorPx'
        - $ref: '#/components/parameters/maxPoints'
        - $ref: '#/components/parameters/show'
        - $ref: '#/components/parameters/exclude'
        - {name: antialias, in: query, description: Whether edges are smoothed., schema: {type: boolean, default: true}}
        - $ref: '#/components/parameters/revision'
        - $ref: '#/components/parameters/at'
        - $ref: '#/components/parameters/time'
        - $ref: '#/components/parameters/ifNoneMatch'
      responses:
        '200':
          description: The picture.
          headers:
            ETag: {description: Covers the revision and the view., required: true, schema: {type: string}}
            Diorama-Warnings: {description: 'A JSON array of texts, if lights were left out.', schema: {type: string}}
          content:
            image/png:
              schema: {type: string, format: binary}
        '304': {$ref: '#/components/responses/NotModified'}
        '400': {$ref: '#/components/responses/Unparseable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/Missing'}
        '410': {$ref: '#/components/responses/Gone'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/Busy'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /scenes/{scene}/render.jpg:
    parameters:
      - $ref: '#/components/parameters/scene'
    get:
      tags: [Views]
      operationId: renderJpeg
      summary: A JPEG of a view
      description: As the PNG, but what is transparent lies on white.
      parameters:
        - $ref: '#/components/parameters/share'
        - $ref: '#/components/parameters/camera'
        - $ref: '#/components/parameters/eye'
        - $ref: '#/components/parameters/target'
        - $ref: '#/components/parameters/up'
        - $ref: '#/components/parameters/fovYDeg'
        - $ref: '#/components/parameters/orthoHeight'
        - $ref: '#/components/parameters/frame'
        - $ref: '#/components/parameters/near'
        - $ref: '#/components/parameters/far'
        - $ref: '#/components/parameters/width'
        - $ref: '#/components/parameters/height'
        - $ref: '#/components/parameters/background'
        - $ref: '#/components/parameters/quality'
        - $ref: '#/components/parameters/maxItems'
        - $ref: '#/components/parameters/clip'
        - $ref: '#/components/parameters/occlusion'
        - $ref: '#/components/parameters/portals'
        - $ref: '#/components/parameters/minSizePx'
        - $ref: '#/components/parameters/maxErrorPx'
        - $ref: '#/components/parameters/maxPoints'
        - $ref: '#/components/parameters/show'
        - $ref: '#/components/parameters/exclude'
        - {name: antialias, in: query, description: Whether edges are smoothed., schema: {type: boolean, default: true}}
        - $ref: '#/components/parameters/revision'
        - $ref: '#/components/parameters/at'
        - $ref: '#/components/parameters/time'
        - $ref: '#/components/parameters/ifNoneMatch'
      responses:
        '200':
          description: The picture.
          headers:
            ETag: {description: Covers the revision and the view., required: true, schema: {type: string}}
            Diorama-Warnings: {description: 'A JSON array of texts, if lights were left out.', schema: {type: string}}
          content:
            image/jpeg:
              schema: {type: string, format: binary}
        '304': {$ref: '#/components/responses/NotModified'}
        '400': {$ref: '#/components/responses/Unparseable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/Missing'}
        '410': {$ref: '#/components/responses/Gone'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/Busy'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /scenes/{scene}/capture:
    parameters:
      - $ref: '#/components/parameters/scene'
    get:
      tags: [Views]
      operationId: capture
      summary: Colour, depth, ids, normals and boxes of a view
      description: >
        A zip from one revision and time: `color.png`; `depth.npy` (float32 metres along the optical axis); `ids.npy`
        (uint32); `normals.npy` (float32, in OpenCV's camera axes); and `capture.json`, with the pose, the intrinsics, the
        node of each number and, for `boxes`, the `objects`. The background is 0 in all
        arrays. They are never blended at edges, and leave out grids, axes and labels. docs/sensors.md has the fields.
      parameters:
        - $ref: '#/components/parameters/camera'
        - $ref: '#/components/parameters/eye'
        - $ref: '#/components/parameters/target'
        - $ref: '#/components/parameters/up'
        - $ref: '#/components/parameters/fovYDeg'
        - $ref: '#/components/parameters/orthoHeight'
        - $ref: '#/components/parameters/frame'
        - $ref: '#/components/parameters/near'
        - $ref: '#/components/parameters/far'
        - $ref: '#/components/parameters/width'
        - $ref: '#/components/parameters/height'
        - $ref: '#/components/parameters/background'
        - $ref: '#/components/parameters/maxItems'
        - $ref: '#/components/parameters/clip'
        - $ref: '#/components/parameters/occlusion'
        - $ref: '#/components/parameters/portals'
        - $ref: '#/components/parameters/minSizePx'
        - $ref: '#/components/parameters/maxErrorPx'
        - $ref: '#/components/parameters/maxPoints'
        - $ref: '#/components/parameters/show'
        - $ref: '#/components/parameters/exclude'
        - {name: antialias, in: query, description: Whether edges are smoothed., schema: {type: boolean, default: true}}
        - $ref: '#/components/parameters/revision'
        - $ref: '#/components/parameters/at'
        - $ref: '#/components/parameters/time'
        - $ref: '#/components/parameters/ifNoneMatch'
        - name: outputs
          in: query
          description: What to capture; `color,depth,ids` by default.
          explode: false
          schema: {type: array, minItems: 1, items: {type: string, enum: [color, depth, ids, normals, boxes]}}
          example: [color, ids, boxes]
        - name: colorFormat
          in: query
          description: With `npy`, `color.npy` takes the place of `color.png`. It has the same pixels, as uint8 RGBA.
          schema: {type: string, enum: [png, npy], default: png}
        - name: compress
          in: query
          description: Whether the arrays are deflated. Over loopback or a fast network, `false` is quicker.
          schema: {type: boolean, default: true}
        - $ref: '#/components/parameters/instances'
      responses:
        '200':
          description: The files that were asked for, and `capture.json`.
          headers:
            ETag: {description: Covers the revision and the view., required: true, schema: {type: string}}
            Diorama-Warnings: {description: 'A JSON array of texts, if lights were left out.', schema: {type: string}}
          content:
            application/zip:
              schema: {type: string, format: binary}
        '304': {$ref: '#/components/responses/NotModified'}
        '400': {$ref: '#/components/responses/Unparseable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/Missing'}
        '410': {$ref: '#/components/responses/Gone'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/Busy'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /scenes/{scene}/scan:
    parameters:
      - $ref: '#/components/parameters/scene'
    get:
      tags: [Queries]
      operationId: scan
      summary: One sweep of a lidar
      description: >
        A zip from one revision and time. `ranges.npy` (float32 metres) and `ids.npy` (uint32) have the shape (rows,
        columns), and `points.npy` (float32, in the lidar's space) has (rows, columns, 3); all are 0 where there is no
        return. `scan.json` has the lidar, its pose and the node of each number. docs/sensors.md has the fields.
      parameters:
        - {name: lidar, in: query, required: true, description: The id of a node that has a `lidar`., schema: {type: string}, example: roof}
        - $ref: '#/components/parameters/exclude'
        - $ref: '#/components/parameters/revision'
        - $ref: '#/components/parameters/at'
        - $ref: '#/components/parameters/time'
      responses:
        '200':
          description: The four files.
          content:
            application/zip:
              schema: {type: string, format: binary}
        '400': {$ref: '#/components/responses/Unparseable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/Missing'}
        '410': {$ref: '#/components/responses/Gone'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/Busy'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /scenes/{scene}/depth.png:
    parameters:
      - $ref: '#/components/parameters/scene'
    get:
      tags: [Views]
      operationId: depthPng
      summary: The depths of a view
      description: >
        16-bit grey millimetres along the optical axis. The background is 0, and so is all beyond 65.535 m.
        `background` and `antialias` are accepted, so that one query serves every picture, and change nothing.
      parameters:
        - $ref: '#/components/parameters/share'
        - $ref: '#/components/parameters/camera'
        - $ref: '#/components/parameters/eye'
        - $ref: '#/components/parameters/target'
        - $ref: '#/components/parameters/up'
        - $ref: '#/components/parameters/fovYDeg'
        - $ref: '#/components/parameters/orthoHeight'
        - $ref: '#/components/parameters/frame'
        - $ref: '#/components/parameters/near'
        - $ref: '#/components/parameters/far'
        - $ref: '#/components/parameters/width'
        - $ref: '#/components/parameters/height'
        - $ref: '#/components/parameters/background'
        - $ref: '#/components/parameters/maxItems'
        - $ref: '#/components/parameters/clip'
        - $ref: '#/components/parameters/occlusion'
        - $ref: '#/components/parameters/portals'
        - $ref: '#/components/parameters/minSizePx'
        - $ref: '#/components/parameters/maxErrorPx'
        - $ref: '#/components/parameters/maxPoints'
        - $ref: '#/components/parameters/show'
        - $ref: '#/components/parameters/exclude'
        - {name: antialias, in: query, description: Whether edges are smoothed., schema: {type: boolean, default: true}}
        - $ref: '#/components/parameters/revision'
        - $ref: '#/components/parameters/at'
        - $ref: '#/components/parameters/time'
        - $ref: '#/components/parameters/ifNoneMatch'
      responses:
        '200':
          description: The depths.
          headers:
            ETag: {description: Covers the revision and the view., required: true, schema: {type: string}}
            Diorama-Warnings: {description: 'A JSON array of texts, if lights were left out.', schema: {type: string}}
          content:
            image/png:
              schema: {type: string, format: binary}
        '304': {$ref: '#/components/responses/NotModified'}
        '400': {$ref: '#/components/responses/Unparseable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/Missing'}
        '410': {$ref: '#/components/responses/Gone'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/Busy'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /scenes/{scene}/ids.png:
    parameters:
      - $ref: '#/components/parameters/scene'
    get:
      tags: [Views]
      operationId: idsPng
      summary: The node at each pixel of a view
      description: >
        8-bit RGB, with number = red + 256 · green + 65536 · blue and 0 for the background. The text chunk `nodes` holds
        a JSON object from each number to its node. `background` and `antialias` are accepted, and change nothing.
      parameters:
        - $ref: '#/components/parameters/share'
        - $ref: '#/components/parameters/camera'
        - $ref: '#/components/parameters/eye'
        - $ref: '#/components/parameters/target'
        - $ref: '#/components/parameters/up'
        - $ref: '#/components/parameters/fovYDeg'
        - $ref: '#/components/parameters/orthoHeight'
        - $ref: '#/components/parameters/frame'
        - $ref: '#/components/parameters/near'
        - $ref: '#/components/parameters/far'
        - $ref: '#/components/parameters/width'
        - $ref: '#/components/parameters/height'
        - $ref: '#/components/parameters/background'
        - $ref: '#/components/parameters/maxItems'
        - $ref: '#/components/parameters/clip'
        - $ref: '#/components/parameters/occlusion'
        - $ref: '#/components/parameters/portals'
        - $ref: '#/components/parameters/minSizePx'
        - $ref: '#/components/parameters/maxErrorPx'
        - $ref: '#/components/parameters/maxPoints'
        - $ref: '#/components/parameters/show'
        - $ref: '#/components/parameters/exclude'
        - {name: antialias, in: query, description: Whether edges are smoothed., schema: {type: boolean, default: true}}
        - $ref: '#/components/parameters/revision'
        - $ref: '#/components/parameters/at'
        - $ref: '#/components/parameters/time'
        - $ref: '#/components/parameters/ifNoneMatch'
        - $ref: '#/components/parameters/instances'
      responses:
        '200':
          description: The numbers.
          headers:
            ETag: {description: Covers the revision and the view., required: true, schema: {type: string}}
            Diorama-Warnings: {description: 'A JSON array of texts, if lights were left out.', schema: {type: string}}
          content:
            image/png:
              schema: {type: string, format: binary}
        '304': {$ref: '#/components/responses/NotModified'}
        '400': {$ref: '#/components/responses/Unparseable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/Missing'}
        '410': {$ref: '#/components/responses/Gone'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/Busy'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /scenes/{scene}/stream:
    parameters:
      - $ref: '#/components/parameters/scene'
    get:
      tags: [Views]
      operationId: openStream
      summary: Watch a view over a WebSocket
      description: >
        The client sends `{"type":"view", …}` first and whenever its view changes, and answers each frame with
        `{"type":"ack","frame":n}`. The server sends a frame whenever the picture would change, and answers
        `{"type":"ping"}`. docs/stream.md has the messages. A missing scene is waited for.
      parameters:
        - name: format
          in: query
          description: The encoding of frames.
          schema: {type: string, enum: [binary, json], default: binary}
          example: json
        - name: durable
          in: query
          description: With `false`, the writes sent on this stream are answered without the wait for the disk.
          schema: {type: boolean, default: true}
      responses:
        '101': {description: The WebSocket is open.}
        '400': {$ref: '#/components/responses/Unparseable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/Busy'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /scenes/{scene}/pick:
    parameters:
      - $ref: '#/components/parameters/scene'
    get:
      tags: [Queries]
      operationId: pick
      summary: What a picture shows at a pixel
      description: >
        Takes the query of `render.png`, and hits what that picture draws: no back faces of one-sided materials, and
        nothing that the view leaves out or cuts away.
      parameters:
        - {name: x, in: query, required: true, description: 'The pixel''s column, from the left.', schema: {type: number, format: double}, example: 256}
        - {name: y, in: query, required: true, description: 'The pixel''s row, from the top.', schema: {type: number, format: double}, example: 256}
        - {name: all, in: query, description: 'Every hit, and not just the nearest.', schema: {type: boolean, default: false}}
        - name: tolerance
          in: query
          description: Points and lines this many pixels away are hit, even if they are drawn thinner.
          schema: {type: number, format: double, minimum: 0, maximum: 256, default: 3}
        - $ref: '#/components/parameters/camera'
        - $ref: '#/components/parameters/eye'
        - $ref: '#/components/parameters/target'
        - $ref: '#/components/parameters/up'
        - $ref: '#/components/parameters/fovYDeg'
        - $ref: '#/components/parameters/orthoHeight'
        - $ref: '#/components/parameters/frame'
        - $ref: '#/components/parameters/near'
        - $ref: '#/components/parameters/far'
        - $ref: '#/components/parameters/width'
        - $ref: '#/components/parameters/height'
        - $ref: '#/components/parameters/background'
        - $ref: '#/components/parameters/maxItems'
        - $ref: '#/components/parameters/clip'
        - $ref: '#/components/parameters/occlusion'
        - $ref: '#/components/parameters/portals'
        - $ref: '#/components/parameters/minSizePx'
        - $ref: '#/components/parameters/maxErrorPx'
        - $ref: '#/components/parameters/maxPoints'
        - $ref: '#/components/parameters/show'
        - $ref: '#/components/parameters/exclude'
        - {name: antialias, in: query, description: It changes no pick., schema: {type: boolean}}
        - $ref: '#/components/parameters/revision'
        - $ref: '#/components/parameters/at'
        - $ref: '#/components/parameters/time'
      responses:
        '200':
          description: What lies under the pixel.
          headers:
            ETag: {$ref: '#/components/headers/Revision'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Hits'}
              example: {revision: 1, time: 2.5, hits: [{node: crate, distance: 4, point: [0, 1, 0], normal: [0, 1, 0], triangle: 8}]}
        '400': {$ref: '#/components/responses/Unparseable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/Missing'}
        '410': {$ref: '#/components/responses/Gone'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/Busy'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /scenes/{scene}/raycast:
    parameters:
      - $ref: '#/components/parameters/scene'
    post:
      tags: [Queries]
      operationId: raycast
      summary: Cast one ray, or many
      description: >
        Exact to the triangle, and both faces hit. One ray is answered with `hits`; `rays` are answered with `results`,
        in their order and from one revision.
      parameters:
        - $ref: '#/components/parameters/revision'
        - $ref: '#/components/parameters/at'
        - $ref: '#/components/parameters/time'
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Raycast'}
            example: {origin: [0, 5, 0], direction: [0, -1, 0]}
      responses:
        '200':
          description: What the rays hit.
          headers:
            ETag: {$ref: '#/components/headers/Revision'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Hits'}
              example: {revision: 1, time: 2.5, hits: [{node: crate, distance: 4, point: [0, 1, 0], normal: [0, 1, 0], triangle: 8}]}
        '400': {$ref: '#/components/responses/Unparseable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/Missing'}
        '410': {$ref: '#/components/responses/Gone'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/Busy'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /scenes/{scene}/overlaps:
    parameters:
      - $ref: '#/components/parameters/scene'
    post:
      tags: [Queries]
      operationId: findOverlaps
      summary: What lies in a volume
      description: >
        The nodes that meet a box, a sphere, or what a subtree's meshes enclose; or those that are in a zone.
      parameters:
        - $ref: '#/components/parameters/revision'
        - $ref: '#/components/parameters/at'
        - $ref: '#/components/parameters/time'
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Overlaps'}
            example: {sphere: {center: [0, 0, 0], radius: 2}}
      responses:
        '200':
          description: The nodes' ids, sorted.
          headers:
            ETag: {$ref: '#/components/headers/Revision'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/OverlapsFound'}
              example: {revision: 1, time: 2.5, nodes: [crate, floor]}
        '400': {$ref: '#/components/responses/Unparseable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/Missing'}
        '410': {$ref: '#/components/responses/Gone'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/Busy'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /scenes/{scene}/collisions:
    parameters:
      - $ref: '#/components/parameters/scene'
    post:
      tags: [Queries]
      operationId: findCollisions
      summary: Which nodes meet
      description: >
        The pairs of nodes, one from each subtree, that touch, cross, or lie one inside the other. Without `b`, the other
        side is the rest of the scene. With the same id twice, a subtree is tested against itself. A robot's geometry is
        named by its links, and links that a joint connects are not paired.
      parameters:
        - $ref: '#/components/parameters/revision'
        - $ref: '#/components/parameters/at'
        - $ref: '#/components/parameters/time'
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Collisions'}
            example: {a: crate}
      responses:
        '200':
          description: The pairs, sorted.
          headers:
            ETag: {$ref: '#/components/headers/Revision'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/CollisionsFound'}
              example: {revision: 1, time: 2.5, pairs: [[crate, floor]]}
        '400': {$ref: '#/components/responses/Unparseable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/Missing'}
        '410': {$ref: '#/components/responses/Gone'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/Busy'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /scenes/{scene}/distance:
    parameters:
      - $ref: '#/components/parameters/scene'
    post:
      tags: [Queries]
      operationId: measureDistance
      summary: The least distance between two subtrees
      description: >
        From surface to surface, with the closest points; 0 for what meets. Without `b`, the other side is the rest of the scene.
      parameters:
        - $ref: '#/components/parameters/revision'
        - $ref: '#/components/parameters/at'
        - $ref: '#/components/parameters/time'
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Distance'}
            example: {a: crate}
      responses:
        '200':
          description: The distance.
          headers:
            ETag: {$ref: '#/components/headers/Revision'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/DistanceFound'}
              example: {revision: 1, time: 2.5, distance: 1.5, a: {node: crate, point: [0.5, 0, 0]}, b: {node: wall, point: [2, 0, 0]}}
        '400': {$ref: '#/components/responses/Unparseable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/Missing'}
        '410': {$ref: '#/components/responses/Gone'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/Busy'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /scenes/{scene}/nearest:
    parameters:
      - $ref: '#/components/parameters/scene'
    post:
      tags: [Queries]
      operationId: findNearest
      summary: The nodes nearest to a point
      description: >
        Measured to their surfaces, each with its closest point. A point inside a solid is 0 from it.
      parameters:
        - $ref: '#/components/parameters/revision'
        - $ref: '#/components/parameters/at'
        - $ref: '#/components/parameters/time'
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Nearest'}
            example: {point: [2, 0, 0], count: 3}
      responses:
        '200':
          description: The nodes, nearest first.
          headers:
            ETag: {$ref: '#/components/headers/Revision'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/NearestFound'}
              example: {revision: 1, time: 2.5, nodes: [{node: crate, distance: 1.5, point: [0.5, 0, 0]}]}
        '400': {$ref: '#/components/responses/Unparseable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/Missing'}
        '410': {$ref: '#/components/responses/Gone'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/Busy'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /scenes/{scene}/path:
    parameters:
      - $ref: '#/components/parameters/scene'
    post:
      tags: [Navigation]
      operationId: findPath
      summary: Find a way over the ground
      description: >
        The path keeps the agent's radius from all solid geometry, and is close to the shortest. It needs no set-up, and only
        read access. docs/navigation.md has the rules.
      parameters:
        - $ref: '#/components/parameters/revision'
        - $ref: '#/components/parameters/at'
        - $ref: '#/components/parameters/time'
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Trips'}
            example: {from: [-3, 0, 0], to: [3, 0, 0], agent: {radius: 0.4}}
      responses:
        '200':
          description: The path, or with `paths` a result for each. It is a 200 too if there is no way.
          headers:
            ETag: {$ref: '#/components/headers/Revision'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/PathsFound'}
              example: {revision: 1, time: 2.5, complete: true, length: 6, points: [[-3, 0, 0], [3, 0, 0]]}
        '400': {$ref: '#/components/responses/Unparseable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/Missing'}
        '410': {$ref: '#/components/responses/Gone'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/Busy'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /scenes/{scene}/navmesh:
    parameters:
      - $ref: '#/components/parameters/scene'
    get:
      tags: [Navigation]
      operationId: getNavmesh
      summary: The walkable surface
      description: Triangles in the world that cover where the middle of an agent can stand, whether or not a way leads there.
      parameters:
        - {name: radius, in: query, description: The agent's radius., schema: {type: number, format: double, minimum: 0, maximum: 100000, default: 0.3}}
        - {name: height, in: query, description: The agent's height., schema: {type: number, format: double, minimum: 0.001, maximum: 100000, default: 1.8}}
        - {name: maxClimb, in: query, description: The highest step that it takes., schema: {type: number, format: double, minimum: 0, maximum: 100000, default: 0.2}}
        - {name: maxSlopeDeg, in: query, description: The steepest slope that it takes., schema: {type: number, format: double, minimum: 0, maximum: 90, default: 45}}
        - $ref: '#/components/parameters/exclude'
        - $ref: '#/components/parameters/meshFormat'
        - $ref: '#/components/parameters/revision'
        - $ref: '#/components/parameters/at'
        - $ref: '#/components/parameters/time'
      responses:
        '200': {$ref: '#/components/responses/Mesh'}
        '400': {$ref: '#/components/responses/Unparseable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/Missing'}
        '410': {$ref: '#/components/responses/Gone'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/Busy'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /scenes/{scene}/events:
    parameters:
      - $ref: '#/components/parameters/scene'
    get:
      tags: [Events]
      operationId: listenToEvents
      summary: Listen to a scene
      description: >
        Server-sent events with JSON data: `change`, whose id is the revision; `enter` and `leave`, after one `inside`
        that says who is in each zone; `click` and `drag`; `control`; `contact` and `physicsFault` while physics is running.
        docs/events.md has their fields. A missing scene is waited for.
        The answer does not end, so try it with `curl -N`.
      parameters:
        - {name: Last-Event-ID, in: header, description: Resumes after this revision., schema: {type: string}}
        - name: after
          in: query
          description: As `Last-Event-ID`, for a browser's first connection. If both are given, the header counts.
          schema: {type: integer, format: int64, minimum: 0}
      responses:
        '200':
          description: The events.
          content:
            text/event-stream:
              schema: {type: string}
              example: "id: 7\nevent: change\ndata: {\"revision\":7,\"previous\":6}\n\n"
        '400': {$ref: '#/components/responses/Unparseable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/Missing'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/Busy'}
        '503': {$ref: '#/components/responses/Unavailable'}
    post:
      tags: [Events]
      operationId: reportEvent
      summary: Report a click or a drag
      description: >
        Tells the scene's listeners of a click or a drag, as the live view does. It changes nothing and is not stored. A
        read token may report a click, but no drag.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              oneOf: [{$ref: '#/components/schemas/Click'}, {$ref: '#/components/schemas/Drag'}]
            example: {type: click, node: crate, point: [0, 1, 0], normal: [0, 1, 0]}
      responses:
        '204': {description: It has been passed on.}
        '400': {$ref: '#/components/responses/Unparseable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/Missing'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/Busy'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /scenes/{scene}/content/meshes/{name}:
    parameters:
      - $ref: '#/components/parameters/scene'
      - $ref: '#/components/parameters/content'
    get:
      tags: [Views]
      operationId: getMeshContent
      summary: The geometry that a draw-list item names
      description: >
        An indexed list of points, lines or triangles. It never changes, so cache it for good. A 404 means that the
        scene no longer draws it.
      parameters:
        - $ref: '#/components/parameters/meshFormat'
        - $ref: '#/components/parameters/revision'
        - $ref: '#/components/parameters/at'
        - $ref: '#/components/parameters/time'
        - $ref: '#/components/parameters/ifNoneMatch'
      responses:
        '200': {$ref: '#/components/responses/Mesh'}
        '304': {$ref: '#/components/responses/NotModified'}
        '400': {$ref: '#/components/responses/Unparseable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/Missing'}
        '410': {$ref: '#/components/responses/Gone'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/Busy'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /scenes/{scene}/content/images/{name}:
    parameters:
      - $ref: '#/components/parameters/scene'
      - $ref: '#/components/parameters/content'
    get:
      tags: [Views]
      operationId: getImageContent
      summary: The image that a draw-list item's texture names
      description: It never changes, so cache it for good. A 404 means that the scene no longer draws it.
      parameters:
        - $ref: '#/components/parameters/revision'
        - $ref: '#/components/parameters/at'
        - $ref: '#/components/parameters/time'
        - $ref: '#/components/parameters/ifNoneMatch'
      responses:
        '200':
          description: The image.
          content:
            image/png:
              schema: {type: string, format: binary}
            image/jpeg:
              schema: {type: string, format: binary}
        '304': {$ref: '#/components/responses/NotModified'}
        '400': {$ref: '#/components/responses/Unparseable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/Missing'}
        '410': {$ref: '#/components/responses/Gone'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '503': {$ref: '#/components/responses/Unavailable'}
  /scenes/{scene}/content/environments/{name}:
    parameters:
      - $ref: '#/components/parameters/scene'
      - $ref: '#/components/parameters/content'
    get:
      tags: [Views]
      operationId: getEnvironmentContent
      summary: The blurred light or the panorama that a draw list's `settings` name
      description: It never changes, so cache it for good. A 404 means that the scene is no longer lit by it.
      parameters:
        - $ref: '#/components/parameters/revision'
        - $ref: '#/components/parameters/at'
        - $ref: '#/components/parameters/time'
        - $ref: '#/components/parameters/ifNoneMatch'
      responses:
        '200':
          description: The texture that docs/stream.md lays out.
          content:
            application/octet-stream:
              schema: {type: string, format: binary}
        '304': {$ref: '#/components/responses/NotModified'}
        '400': {$ref: '#/components/responses/Unparseable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/Missing'}
        '410': {$ref: '#/components/responses/Gone'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '503': {$ref: '#/components/responses/Unavailable'}

components:
  securitySchemes:
    token:
      type: http
      scheme: bearer
      description: >
        `diorama.token`, `diorama.read-token`, the token that the service printed, or one from `POST /tokens`. While it listens
        on loopback with no token set, its own system user and root need none, over HTTP/1.1 or later. A browser that has
        signed in sends a cookie instead.

  parameters:
    scene: {name: scene, in: path, required: true, description: The scene's id., schema: {type: string}, example: demo}
    share: {name: share, in: query, description: 'A read token that has `scenes`. With it, a page of any site may show the picture.', schema: {type: string}}
    node: {name: id, in: path, required: true, description: The node's id., schema: {type: string}, example: crate}
    mesh: {name: id, in: path, required: true, description: The mesh's id., schema: {type: string}, example: sail}
    durable:
      name: durable
      in: query
      description: With `false`, the answer does not wait for the disk. The write is ordered and atomic as ever, but a power cut may lose the last second of such writes.
      schema: {type: boolean, default: true}
    content:
      name: name
      in: path
      required: true
      description: The opaque name from a draw list or frame.
      schema: {type: string}
      example: 5f1c09d2
    limit:
      name: limit
      in: query
      description: The most items in a page.
      schema: {type: integer, minimum: 1, maximum: 10000, default: 1000}
    cursor: {name: cursor, in: query, description: The `next` of the page before., schema: {type: string}}
    revision:
      name: revision
      in: query
      description: Reads this revision. One that is not kept is a 410, and one that is yet to come a 404.
      schema: {type: integer, format: int64, minimum: 0}
    at:
      name: at
      in: query
      description: >-
        In place of `revision`: reads the newest kept revision that was committed by this instant, at the instant's scene time.
        If later ones by then have been thinned away, a `Diorama-Warnings` header says so. Before all kept history it is a 410.
      schema: {type: string, format: date-time}
    time: {name: time, in: query, description: 'Reads at this scene time, in seconds.', schema: {type: number, format: double}}
    meshFormat:
      name: format
      in: query
      description: '`binary` is the mesh form of docs/live-data.md. `compact` is the same with 8-bit colours and no indices, where that loses nothing.'
      schema: {type: string, enum: [json, binary, compact], default: json}
    ifMatch:
      name: If-Match
      in: header
      description: >
        A revision in quotes, such as `"12"`. The write is a 412 if the scene (on a single node's route, that node) was
        written since. `*` asks only that the scene, node or mesh exists. If several are listed, one must hold.
      schema: {type: string}
    ifMatchTag:
      name: If-Match
      in: header
      description: The write is a 412 unless this is the current `ETag`, which for an asset is its quoted `hash`. `*` asks only that it exists.
      schema: {type: string}
    createOnly:
      name: If-None-Match
      in: header
      description: >
        With `*`, the write is a 412 if the node, mesh or asset that the path names exists; on other routes, if the scene
        does. With a tag, it is a 412 if `If-Match` would hold.
      schema: {type: string}
    idempotencyKey:
      name: Idempotency-Key
      in: header
      description: >
        Makes a retry safe. For 24 hours the same key on the same scene gets the first answer and applies nothing; with
        another route or body it is a 422. If that answer is no longer true, since what it wrote was deleted or replaced,
        it is a 409. A refused request leaves its key unused, and a deleted scene takes its keys along.
      schema: {type: string, minLength: 1, maxLength: 255}
    ifNoneMatch: {name: If-None-Match, in: header, description: The `ETag` of an earlier answer., schema: {type: string}}
    instances:
      name: instances
      in: query
      description: >
        A tag. Each node that has it is one id, with its subtree. All else has the id 0, and still hides what is behind it.
      schema: {type: string}
      example: part
    camera:
      name: camera
      in: query
      description: The id of a camera node to look through. It cannot be combined with `eye`, `target`, `up`, the lens and `frame`.
      schema: {type: string}
    eye:
      name: eye
      in: query
      description: Where the camera stands, as `x,y,z`.
      explode: false
      schema: {$ref: '#/components/schemas/Vector'}
    target:
      name: target
      in: query
      description: The point that it looks at, as `x,y,z`. By default the centre of what is framed.
      explode: false
      schema: {$ref: '#/components/schemas/Vector'}
    up:
      name: up
      in: query
      description: The direction that is up in the picture, as `x,y,z`. By default the scene's up axis.
      explode: false
      schema: {$ref: '#/components/schemas/Vector'}
    fovYDeg:
      name: fovYDeg
      in: query
      description: The vertical field of view of a perspective view; 50 if there is no `orthoHeight`.
      schema: {type: number, format: double, minimum: 0, exclusiveMinimum: true, maximum: 180, exclusiveMaximum: true}
    orthoHeight:
      name: orthoHeight
      in: query
      description: Makes the view orthographic, and this many metres high.
      schema: {type: number, format: double, minimum: 0, exclusiveMinimum: true}
    frame: {name: frame, in: query, description: 'The id of a node to frame, not the whole scene.', schema: {type: string}}
    near: {name: near, in: query, description: The near plane. By default fitted to what is in view., schema: {type: number, format: double}}
    far:
      name: far
      in: query
      description: The far plane. By default fitted to what is in view.
      schema: {type: number, format: double, minimum: 0, exclusiveMinimum: true}
    thumbnailView:
      name: view
      in: query
      description: The side to show. `auto` is a perspective from the front, right and above; the others are orthographic.
      schema: {type: string, enum: [auto, front, back, left, right, top, bottom, iso], default: auto}
    thumbnailAzimuth:
      name: azimuthDeg
      in: query
      description: How far the eye is round from the front, towards the right. With an angle, every azimuth gets the same framing.
      schema: {type: number, format: double}
    thumbnailElevation:
      name: elevationDeg
      in: query
      description: How far the eye is above the level. If only one angle is given, this is 24 and the azimuth 32.
      schema: {type: number, format: double, minimum: -90, maximum: 90}
    entry:
      name: entry
      in: query
      description: >
        Which file in a zip is the model, by its path or the end of that. The choice is kept as the zip's comment, so an
        asset's `hash` and `bytes` are those of the zip with that comment.
      schema: {type: string}
      example: urdf/arm.urdf
    thumbnailVariant:
      name: variant
      in: query
      description: One of the model's `variants`.
      schema: {type: string}
    thumbnailEnvironment:
      name: environment
      in: query
      description: The id of an `.hdr` asset, to light the model in place of the built-in studio.
      schema: {type: string}
    quality:
      name: quality
      in: query
      description: The JPEG's quality.
      schema: {type: integer, minimum: 1, maximum: 100, default: 90}
    thumbnailShadow:
      name: shadow
      in: query
      description: Stands the model on a soft shadow. It shows in the views `auto` and `iso`.
      schema: {type: boolean, default: false}
    thumbnailUp:
      name: up
      in: query
      description: 'The direction in the file that is to point up: `x`, `y`, `z`, `-x`, `-y`, `-z`, or 3 numbers with commas. By default the axis that the file states, or else `y`.'
      schema: {type: string}
    width:
      name: width
      in: query
      description: In pixels. By default 512, or that of the camera's intrinsics.
      schema: {type: integer, minimum: 1}
      example: 640
    height:
      name: height
      in: query
      description: In pixels. By default 512, or that of the camera's intrinsics.
      schema: {type: integer, minimum: 1}
      example: 480
    background:
      name: background
      in: query
      description: '`transparent`, `environment`, `rrggbb` with or without an escaped `#`, or 3 or 4 linear numbers with commas.'
      schema: {type: string}
    clip:
      name: clip
      in: query
      description: 'A plane `nx,ny,nz,c` that keeps n·x ≥ c, such as `0,-1,0,-2`. Give it up to 8 times.'
      schema: {type: array, items: {type: string}}
    occlusion:
      name: occlusion
      in: query
      description: Whether to leave out what opaque surfaces hide. By default, as the scene's settings say. A pick ignores it.
      schema: {type: boolean}
    portals:
      name: portals
      in: query
      description: Whether a view from inside a cell sees other cells only through open portals. A pick ignores it.
      schema: {type: boolean, default: true}
    minSizePx:
      name: minSizePx
      in: query
      description: Leaves out items whose box's diagonal covers fewer pixels than this. A pick ignores it.
      schema: {type: number, format: double, minimum: 0, default: 0}
    maxErrorPx:
      name: maxErrorPx
      in: query
      description: >
        Draws heavy meshes simplified, and tiled models coarser, straying by about this many pixels at most. At 0 no mesh is
        simplified, and tiles stray by 1.5. A pick ignores it.
      schema: {type: number, format: double, minimum: 0, default: 0}
    maxPoints:
      name: maxPoints
      in: query
      description: The most points of all tiled models together. With fewer they are coarser. A pick ignores it.
      schema: {type: integer, minimum: 0, default: 3000000}
    show:
      name: show
      in: query
      description: >
        With `collision`, geometry in that role is drawn too; with `navmesh`, the default agent's walkable surface. Captures,
        depth and ids never have them.
      schema: {type: string, enum: [collision, navmesh, 'collision,navmesh', 'navmesh,collision']}
    exclude:
      name: exclude
      in: query
      description: The nodes whose subtrees are left out, with their lights and labels. Repeat it, or list ids with commas.
      schema: {type: array, items: {type: string}}
    maxItems:
      name: maxItems
      in: query
      description: Keeps only this many items, the largest on screen. With 0 a draw list has only the matrices of the camera.
      schema: {type: integer, minimum: 0}

  requestBodies:
    # A multipart schema beside this one makes OpenAPI Generator's clients fail to compile.
    File:
      required: true
      description: The file's bytes, as `curl --data-binary @duck.glb` sends them. A form with one file, as from `curl -F`, is taken too.
      content:
        application/octet-stream:
          schema: {type: string, format: binary}

  headers:
    Revision: {description: 'The scene''s revision in quotes, for `If-Match`.', required: true, schema: {type: string}}

  responses:
    Thumbnail:
      description: 8-bit sRGB with straight alpha. A picture that would be blank is a 422 instead.
      headers:
        Diorama-Warnings:
          description: What is not shown as the file's author meant, as a JSON array of strings. Absent if all is well.
          schema: {type: string}
      content:
        image/png:
          schema: {type: string, format: binary}
    ThumbnailJpeg:
      description: A JPEG in sRGB. A picture that would be blank is a 422 instead.
      headers:
        Diorama-Warnings:
          description: What is not shown as the file's author meant, as a JSON array of strings. Absent if all is well.
          schema: {type: string}
      content:
        image/jpeg:
          schema: {type: string, format: binary}
    Written:
      description: The write is committed.
      headers: {ETag: {$ref: '#/components/headers/Revision'}}
      content:
        application/json:
          schema: {$ref: '#/components/schemas/Written'}
          example: {revision: 2}
    Created:
      description: The write is committed, and what it names is new.
      headers: {ETag: {$ref: '#/components/headers/Revision'}}
      content:
        application/json:
          schema: {$ref: '#/components/schemas/Written'}
          example: {revision: 1}
    Mesh:
      description: The mesh.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/Mesh'}
          example: {hash: 5f1c09d2, mode: triangles, vertexCount: 3, bounds: {min: [0, 0, 0], max: [1, 2, 0]},
                    positions: [0, 0, 0, 1, 0, 0, 0, 2, 0], indices: [0, 1, 2], normals: [0, 0, 1, 0, 0, 1, 0, 0, 1]}
        application/octet-stream:
          schema: {type: string, format: binary}
    Asset:
      description: The asset.
      headers:
        ETag: {description: 'Its `hash` in quotes, for `If-Match`.', required: true, schema: {type: string}}
      content:
        application/json:
          schema: {$ref: '#/components/schemas/Asset'}
          example: {id: duck, hash: 65bf938f, format: glb, bytes: 120484, triangles: 4212, lines: 0, points: 0,
                    bounds: {min: [-0.69, 0.1, -0.61], max: [0.96, 1.64, 0.54]}, animations: [], variants: [], warnings: []}
    Session:
      description: What the caller may do.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/Session'}
          example: {access: read, tokenRequired: true}
    NotModified: {description: The caller's copy is current.}
    Unparseable:
      description: The body, the address or a header cannot be read.
      content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
    Unauthorized:
      description: A token is needed, and the request has none or a wrong one. After many wrong ones, `Retry-After` gives the seconds until the address may try again.
      headers: {WWW-Authenticate: {schema: {type: string}}, Retry-After: {schema: {type: integer}}}
      content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
    Forbidden:
      description: The request comes from a page of another origin, or its token does not allow it.
      content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
    Missing:
      description: A scene, node, mesh, asset or revision that the request names does not exist.
      content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
    Conflict:
      description: The request does not fit the scene as it is.
      content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
    Gone:
      description: The revision or cursor is no longer kept.
      content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
    Stale:
      description: '`If-Match` or `If-None-Match` does not hold.'
      content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
    TooLarge:
      description: The request is past a limit, or would not fit in memory. `detail` names the setting to raise.
      content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
    Invalid:
      description: A field or query parameter is unknown or has a value that cannot be used.
      content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
    Busy:
      description: A queue is full or has not moved in time, there are too many viewers, listeners or uploads, or simpler meshes are still being made.
      headers:
        Retry-After: {description: Seconds to wait., required: true, schema: {type: integer}}
      content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
    Unavailable:
      description: The store cannot be reached or takes no writes, or there is no renderer. `detail` says which, and what to do.
      headers:
        Retry-After: {description: 'Seconds to wait, if the cause passes by itself, as a restart of the database does.', schema: {type: integer}}
      content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}

  schemas:
    Vector: {type: array, items: {type: number, format: double}, minItems: 3, maxItems: 3}
    Quaternion: {type: array, items: {type: number, format: double}, minItems: 4, maxItems: 4, description: 'x, y, z, w.'}
    Matrix: {type: array, items: {type: number, format: double}, minItems: 16, maxItems: 16, description: Column-major.}
    Color:
      description: '`"#rrggbb"` in sRGB, or 3 or 4 linear numbers. It reads back in the form in which it was written.'
      anyOf:
        - {type: string, pattern: '^#[0-9a-fA-F]{6}$'}
        - {type: array, items: {type: number, format: double, minimum: 0}, minItems: 3, maxItems: 4}
    ColorInput:
      description: '`"#rrggbb"` in sRGB, or 3 or 4 linear numbers.'
      anyOf:
        - {type: string, pattern: '^#[0-9a-fA-F]{6}$', nullable: true}
        - {type: array, items: {type: number, format: double, minimum: 0}, minItems: 3, maxItems: 4}
    Bounds:
      type: object
      nullable: true
      description: The exact box around the vertices; `null` if there are none.
      required: [min, max]
      properties:
        min: {$ref: '#/components/schemas/Vector'}
        max: {$ref: '#/components/schemas/Vector'}
    Cursor: {type: string, nullable: true, description: The `cursor` of the next page; `null` on the last.}
    Ignored: {description: 'A read gives this and a write ignores it, so that an answer can be sent back.'}

    Problem:
      type: object
      required: [type, title, status, detail]
      properties:
        type: {type: string}
        title: {type: string}
        status: {type: integer}
        detail: {type: string, description: 'The cause, and the node if it is about one.'}
        pointer: {type: string, description: 'A JSON Pointer into the body, if the cause lies there.'}
      example:
        type: about:blank
        title: Unprocessable Content
        status: 422
        detail: "Node 'crate': Unknown field 'postion'. Did you mean 'position'?"
        pointer: /postion
    Written:
      type: object
      required: [revision]
      properties:
        revision: {type: integer, format: int64, description: 'Revisions rise, may skip, and are never used again.'}
        ids: {type: array, items: {type: string}, description: 'The nodes that were created or put, generated ids too.'}
        upgrade:
          type: object
          description: What became of the nodes of the placements that took another model or version, all together.
          required: [kept, added, removed, orphaned]
          properties:
            kept: {type: integer, description: How many nodes are in both versions.}
            added: {type: array, items: {type: string}}
            removed: {type: array, items: {type: string}}
            orphaned: {type: array, items: {type: string}, description: 'Your own children of removed nodes. They are now the placing node''s, in the same world pose.'}
    Session:
      type: object
      required: [access, tokenRequired]
      properties:
        access: {type: string, enum: [none, read, write]}
        tokenRequired: {type: boolean, description: False if this caller may write without one.}
        token: {$ref: '#/components/schemas/Token'}

    TokenInput:
      type: object
      required: [name, access]
      properties:
        name: {type: string, minLength: 1, maxLength: 100, description: The `author` of what it writes.}
        access: {type: string, enum: [read, write]}
        scenes:
          type: array
          nullable: true
          minItems: 1
          maxItems: 1000
          items: {type: string}
          description: The only scenes that it opens, which need not exist yet. Without this, it opens all.
        full: {type: boolean, nullable: true, description: 'Lets a read token that has `scenes` see their history, documents and exports. Other tokens always do.'}
        expiresAt: {type: string, format: date-time, nullable: true, description: 'In the future. Without this, it holds until it is revoked.'}
    Token:
      type: object
      required: [id, name, access, createdAt]
      properties:
        id: {type: string}
        token: {type: string, description: 'The secret, only when the token is made.'}
        name: {type: string}
        access: {type: string, enum: [read, write]}
        scenes: {type: array, items: {type: string}, description: 'Absent if it opens all. A deleted scene leaves the list, which may then be empty.'}
        full: {type: boolean, description: 'For a read token that has `scenes`: whether it sees more than the present.'}
        createdAt: {type: string, format: date-time}
        expiresAt: {type: string, format: date-time}
        madeBy: {type: string, description: The `id` of the named token that made it.}
    TokenPage:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Token'}}
        next: {type: string, nullable: true}

    Status:
      type: object
      required: [version, store, renderer]
      properties:
        version: {type: string}
        store: {type: string, description: The kind of store.}
        renderer:
          type: object
          required: [available, name, hardware]
          properties:
            available: {type: boolean}
            name: {type: string, nullable: true, description: The device as OpenGL names it.}
            hardware: {type: boolean, description: False for a software driver.}
            problem: {type: string, description: 'Why there is none, and what to install.'}

    Scene:
      type: object
      required: [id, revision, nodeCount, bounds, up, background, toneMapping, exposure, shadows, occlusion, gravity, physics, clock]
      properties:
        id: {type: string}
        revision: {type: integer, format: int64}
        nodeCount: {type: integer}
        bounds: {$ref: '#/components/schemas/Bounds'}
        up: {type: string, enum: ['y', z]}
        background:
          anyOf:
            - $ref: '#/components/schemas/Color'
            - {type: string, enum: [environment]}
        toneMapping: {type: string, enum: [neutral, none]}
        exposure: {type: number, format: double}
        shadows: {type: boolean}
        occlusion: {type: boolean}
        environment: {type: string, description: Left out for the built-in studio.}
        environmentHash: {type: string, description: The content that `environment` is pinned to.}
        environmentIntensity: {type: number, format: double, description: Left out unless it was set.}
        gravity: {$ref: '#/components/schemas/Vector'}
        physics:
          type: object
          required: [running]
          properties:
            running: {type: boolean}
        clock:
          type: object
          required: [time, speed]
          properties:
            time: {type: number, format: double, description: 'The scene time of this read, in seconds.'}
            speed: {type: number, format: double}
            start: {type: number, format: double, description: 'As it was set, or else when the scene''s animations start. Left out if neither says.'}
            end: {type: number, format: double, description: 'As it was set, or else when they have all played through once.'}
        animated: {type: boolean, description: Whether anything depends on the time. Not in the list of scenes.}

    ScenePage:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Scene'}}
        next: {$ref: '#/components/schemas/Cursor'}
    SceneInput:
      type: object
      properties:
        up:
          type: string
          enum: ['y', z, null]
          nullable: true
          description: Steers default cameras, lights and the axis of shapes. `y` by default.
        background:
          description: A colour or `transparent`, which are not tone-mapped; or `environment`, to show the environment behind the scene.
          anyOf:
            - $ref: '#/components/schemas/ColorInput'
            - {type: string, enum: [transparent, environment]}
        toneMapping:
          type: string
          enum: [neutral, none, null]
          nullable: true
          description: Khronos PBR Neutral (the default), or clipping.
        exposure: {type: number, format: double, minimum: 0, nullable: true, description: Multiplies lit colours. 1 by default.}
        shadows: {type: boolean, nullable: true, description: 'Whether spot and point lights, and the strongest directional light, cast shadows. False by default.'}
        occlusion: {type: boolean, nullable: true, description: Whether views leave out what opaque surfaces hide. False by default.}
        environment:
          type: string
          nullable: true
          description: >-
            The id of an `.hdr` asset that lights the scene from all around, in place of the built-in studio. It is pinned
            to the asset's content: write it again to take a newer upload.
        environmentIntensity:
          type: number
          format: double
          minimum: 0
          nullable: true
          description: Multiplies the environment's light. By default 1, or 0.15 for the studio in a scene with lights of its own.
        environmentHash:
          type: string
          description: Goes with `environment`, and pins it to this content of the asset in place of the newest.
        gravity:
          type: array
          items: {type: number, format: double, minimum: -1000, maximum: 1000}
          minItems: 3
          maxItems: 3
          nullable: true
          description: In the world, in m/s². By default 9.81 against `up`.
        physics:
          type: object
          nullable: true
          properties:
            running: {type: boolean, nullable: true, description: 'Whether the bodies move with the clock, until they rest. False by default.'}
        clock:
          type: object
          nullable: true
          description: Scene time starts at 0 with speed 1, and runs without making revisions. A field that is left out stays as it is.
          properties:
            time: {type: number, format: double, nullable: true}
            speed: {type: number, format: double, nullable: true}
            start: {type: number, format: double, nullable: true, description: Where the page's seek bar starts. `null` leaves it to the scene's animations.}
            end: {type: number, format: double, nullable: true, description: 'Where it ends, after `start`. The clock runs on past it.'}
        id: {$ref: '#/components/schemas/Ignored'}
        revision: {$ref: '#/components/schemas/Ignored'}
        nodeCount: {$ref: '#/components/schemas/Ignored'}
        bounds: {$ref: '#/components/schemas/Ignored'}
        animated: {$ref: '#/components/schemas/Ignored'}

    Node:
      type: object
      description: >
        A node has `position`, `rotation` and `scale`, or else `matrix`. It also has `id`, `parent`, `visible`,
        `children` and `world`, unless a listing's `fields` leaves them out. `NodeInput` explains the fields.
      properties:
        id: {type: string}
        parent: {type: string, nullable: true}
        name: {type: string}
        tags: {type: array, items: {type: string}}
        data: {description: 'The caller''s own JSON, or the `extras` of a model''s node.'}
        position: {$ref: '#/components/schemas/Vector'}
        rotation: {$ref: '#/components/schemas/Quaternion'}
        scale: {$ref: '#/components/schemas/Vector'}
        matrix: {$ref: '#/components/schemas/Matrix'}
        visible: {type: boolean}
        cull: {type: string, enum: [auto, never]}
        mesh: {$ref: '#/components/schemas/NodeMesh'}
        material: {$ref: '#/components/schemas/Material'}
        camera: {$ref: '#/components/schemas/Camera'}
        lidar: {$ref: '#/components/schemas/Lidar'}
        light: {$ref: '#/components/schemas/Light'}
        model: {$ref: '#/components/schemas/Placement'}
        role: {type: string, enum: [solid, visual, collision, helper]}
        hollow: {type: boolean}
        body: {$ref: '#/components/schemas/Body'}
        joint: {$ref: '#/components/schemas/Joint'}
        link: {description: '`true` or `"free"`.'}
        pinWorld: {type: boolean}
        static: {type: boolean}
        fixedBounds: {$ref: '#/components/schemas/FixedBounds'}
        boundingVolume: {type: string, enum: [box, sphere, obb]}
        controllers: {type: array, items: {$ref: '#/components/schemas/Controller'}}
        lod: {$ref: '#/components/schemas/Lod'}
        switch: {$ref: '#/components/schemas/Switch'}
        billboard: {$ref: '#/components/schemas/Billboard'}
        particles: {$ref: '#/components/schemas/Particles'}
        zone: {$ref: '#/components/schemas/Zone'}
        cell: {$ref: '#/components/schemas/Cell'}
        portal: {$ref: '#/components/schemas/Portal'}
        label: {$ref: '#/components/schemas/Label'}
        placedBy: {type: string, description: 'For a node that a model brought, the node that places the model.'}
        children: {type: array, items: {type: string}}
        world: {$ref: '#/components/schemas/World'}
      example:
        id: crate
        parent: null
        position: [0, 0.5, 0]
        rotation: [0, 0, 0, 1]
        scale: [1, 1, 1]
        visible: true
        mesh: {shape: box}
        children: []
        world:
          matrix: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0.5, 0, 1]
          position: [0, 0.5, 0]
          rotation: [0, 0, 0, 1]
          scale: [1, 1, 1]
          trsExact: true
          bounds: {min: [-0.5, 0, -0.5], max: [0.5, 1, 0.5]}
    OutlineInput:
      type: object
      additionalProperties: false
      properties:
        open: {type: array, items: {type: string}, description: The ids of the nodes that are unfolded.}
        reveal: {type: string, description: 'Unfolds this node''s ancestors too, and centres the rows on it.'}
        search: {type: string, description: 'Only nodes with this text in their id, name or a tag, in any case.'}
        kind: {type: string, enum: [camera, light, model, mesh, group], description: Only nodes of this kind.}
        under: {type: string, description: Only this node's descendants.}
        offset: {type: integer, minimum: 0, default: 0}
        limit: {type: integer, minimum: 1, maximum: 10000, default: 1000}
    Outline:
      type: object
      required: [revision, total, offset, rows]
      properties:
        revision: {type: integer, format: int64}
        total: {type: integer, description: How many rows there are in all.}
        offset: {type: integer, description: The number of the first row here.}
        rows:
          type: array
          items:
            type: object
            required: [id, kind, depth, childCount, visible, hidden]
            properties:
              id: {type: string}
              name: {type: string}
              kind: {type: string, description: 'The first of `camera`, `light`, `model` and `mesh` that it has, or `group`.'}
              depth: {type: integer, description: 0 at the top level.}
              childCount: {type: integer}
              visible: {type: boolean, description: The node's own field.}
              hidden: {type: boolean, description: Whether it or an ancestor is not visible.}
              placedBy: {type: string}
        revealed:
          type: object
          description: Where the node to `reveal` is, if it is among the rows.
          required: [row, ancestors]
          properties:
            row: {type: integer}
            ancestors: {type: array, items: {type: string}, description: 'Their ids, the parent first.'}
    NodePage:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Node'}}
        next: {$ref: '#/components/schemas/Cursor'}
    World:
      type: object
      description: >
        `rotation` is the product of the local rotations down the path, where a matrix gives its polar rotation; `scale`
        is the diagonal of Rᵀ·M; `bounds` holds the whole subtree, hidden nodes too.
      required: [matrix, position, rotation, scale, trsExact, bounds]
      properties:
        matrix: {$ref: '#/components/schemas/Matrix'}
        position: {$ref: '#/components/schemas/Vector'}
        rotation: {$ref: '#/components/schemas/Quaternion'}
        scale: {$ref: '#/components/schemas/Vector'}
        trsExact: {type: boolean, description: 'Whether position, rotation and scale recompose to the matrix.'}
        bounds: {$ref: '#/components/schemas/Bounds'}
        volume: {$ref: '#/components/schemas/Volume'}
    NodeInput:
      type: object
      description: >
        Give one spelling of rotation at most. The write-only fields apply once, after the rest, in this order:
        `worldPosition` and `worldRotation`, `lookAt`, `rotateBy`, `translateBy`. Those in world terms are a 409 under an
        ancestor with a scale of zero.
      properties:
        id: {type: string, nullable: true, description: Unique in the scene. Generated if left out. It cannot change.}
        parent: {type: string, nullable: true, description: '`null` is the top level. A cycle is a 409.'}
        keep:
          type: string
          enum: [local, world, null]
          nullable: true
          description: >
            In a patch, beside `parent`: which pose the node keeps, `local` by default. A world pose that needs shear is
            stored as `matrix`.
        children:
          type: array
          nullable: true
          description: Nodes to write beneath this one; not in a patch. Ids here are ignored.
          items:
            anyOf:
              - {type: string}
              - $ref: '#/components/schemas/NodeInput'
        name: {type: string, nullable: true, example: Crate}
        tags: {type: array, items: {type: string}, nullable: true, example: [cargo]}
        data: {description: Any JSON of the caller's own. A patch merges into it., example: {weightKg: 12.50}}
        position: {type: array, items: {type: number, format: double}, minItems: 3, maxItems: 3, nullable: true}
        scale:
          description: One number or three. They may be negative or zero.
          anyOf:
            - {type: number, format: double, nullable: true}
            - $ref: '#/components/schemas/Vector'
        rotation:
          {type: array, items: {type: number, format: double}, minItems: 4, maxItems: 4, nullable: true,
           description: 'A quaternion x, y, z, w. It is normalised, and must not be zero.'}
        rotationWxyz:
          {type: array, items: {type: number, format: double}, minItems: 4, maxItems: 4, nullable: true,
           description: The same with w first.}
        eulerDeg:
          {type: array, items: {type: number, format: double}, minItems: 3, maxItems: 3, nullable: true,
           description: 'Angles about X, Y and Z.'}
        eulerOrder:
          type: string
          enum: [XYZ, XZY, YXZ, YZX, ZXY, ZYX, null]
          nullable: true
          description: '`YXZ` means R = Ry·Rx·Rz, and is the default; in a Z-up scene the default is `ZYX`.'
        axisAngle: {$ref: '#/components/schemas/AxisAngle'}
        matrix:
          {type: array, items: {type: number, format: double}, minItems: 16, maxItems: 16, nullable: true,
           description: 'Any affine matrix, instead of position, rotation and scale.'}
        worldPosition:
          {type: array, items: {type: number, format: double}, minItems: 3, maxItems: 3, nullable: true,
           description: Write-only. A position in the world. The local one is worked out from where the parent is now.}
        worldRotation:
          {type: array, items: {type: number, format: double}, minItems: 4, maxItems: 4, nullable: true,
           description: Write-only. A rotation in the world. The local one is worked out from how the parent is turned now.}
        lookAt: {$ref: '#/components/schemas/LookAt'}
        rotateBy: {$ref: '#/components/schemas/AxisAngle'}
        translateBy:
          {type: array, items: {type: number, format: double}, minItems: 3, maxItems: 3, nullable: true,
           description: Write-only. The node's own scale does not stretch the step.}
        space:
          type: string
          enum: [local, parent, world, null]
          nullable: true
          description: Whose axes `translateBy` and `rotateBy` use; `local` by default.
        visible: {type: boolean, nullable: true, description: '`false` hides the subtree.'}
        cull:
          type: string
          enum: [auto, never, null]
          nullable: true
          description: '`never` lists the subtree even when it is outside the view.'
          example: never
        mesh: {$ref: '#/components/schemas/NodeMesh'}
        material: {$ref: '#/components/schemas/Material'}
        camera: {$ref: '#/components/schemas/Camera'}
        lidar: {$ref: '#/components/schemas/Lidar'}
        light: {$ref: '#/components/schemas/Light'}
        model: {$ref: '#/components/schemas/Placement'}
        role:
          type: string
          enum: [solid, visual, collision, helper, null]
          nullable: true
          description: >
            What the subtree's geometry is for. Nothing collides with `visual`, `collision` is not drawn or sensed, and a
            `helper`
            is only drawn. The nearest setting wins, but all below a helper is a helper. By default `solid`; for a grid or
            axes, `helper`.
          example: visual
        hollow: {type: boolean, nullable: true, description: 'The node''s geometry, or the model that it places, is a shell and not a solid.', example: true}
        body:
          description: The node and its subtree are one rigid body. `true` takes the defaults.
          anyOf:
            - {type: boolean, nullable: true}
            - $ref: '#/components/schemas/Body'
          example: {mass: 2, friction: 0.8, restitution: 0.3, collider: hull, velocity: [1, 0, 0], angularVelocity: [0, 2, 0]}
        joint: {$ref: '#/components/schemas/Joint'}
        link:
          description: >
            `true` makes a node with no joint a link of a robot, fixed to the link above it. `"free"` makes it one that moves
            by its pose.
          example: true
        pinWorld: {type: boolean, nullable: true, description: 'The pose is in the world, and no ancestor moves it.', example: true}
        static: {type: boolean, nullable: true, description: A hint that the node rarely moves. It changes no answer., example: true}
        fixedBounds: {$ref: '#/components/schemas/FixedBounds'}
        boundingVolume:
          type: string
          enum: [box, sphere, obb, null]
          nullable: true
          description: What culling tests of each item in the subtree. The nearest setting wins; `box` by default.
          example: sphere
        controllers: {type: array, items: {$ref: '#/components/schemas/Controller'}, nullable: true, example: [{type: spin, axis: y, degPerSecond: 30}]}
        lod: {$ref: '#/components/schemas/Lod'}
        switch: {$ref: '#/components/schemas/Switch'}
        billboard: {$ref: '#/components/schemas/Billboard'}
        particles: {$ref: '#/components/schemas/Particles'}
        zone: {$ref: '#/components/schemas/Zone'}
        cell: {$ref: '#/components/schemas/Cell'}
        portal: {$ref: '#/components/schemas/Portal'}
        label: {$ref: '#/components/schemas/Label'}
        placedBy: {$ref: '#/components/schemas/Ignored'}
        world: {$ref: '#/components/schemas/Ignored'}
    Volume:
      type: object
      description: >
        The volume around the subtree, in the world. A node has one if it sets `boundingVolume`, or if it is a leaf that
        inherits `sphere` or `obb`.
      required: [type, center]
      properties:
        type: {type: string, enum: [box, sphere, obb]}
        center: {$ref: '#/components/schemas/Vector'}
        halfSize: {$ref: '#/components/schemas/Vector'}
        radius: {type: number, format: double}
        halfAxes:
          type: array
          description: From the centre of an `obb` to three of its faces.
          items: {$ref: '#/components/schemas/Vector'}

    FixedBounds:
      type: object
      nullable: true
      description: A hint that the subtree stays inside this box, in the node's space. It is stored, and changes no answer.
      properties:
        min: {$ref: '#/components/schemas/Vector'}
        max: {$ref: '#/components/schemas/Vector'}
      example: {min: [-1, 0, -1], max: [1, 2, 1]}

    Joint:
      type: object
      nullable: true
      description: >
        A hinge or a slider, in radians and metres. The node's local matrix is its own pose times the joint's motion.
        A new joint needs a `type`.
      properties:
        type: {type: string, enum: [revolute, continuous, prismatic]}
        name: {type: string, nullable: true, description: By default the node's id.}
        axis:
          description: In the node's own space, as a vector or a name such as `z` or `-y`. By default `x`.
          anyOf:
            - {type: string}
            - $ref: '#/components/schemas/Vector'
        min: {type: number, format: double, nullable: true}
        max: {type: number, format: double, nullable: true}
        value: {type: number, format: double, nullable: true, description: 0 by default. A mimic joint's follows from its leader's.}
        mimic: {$ref: '#/components/schemas/Mimic'}
      example: {type: revolute, name: elbow, axis: [0, 0, 1], min: -2, max: 2, value: 0.5}
    Mimic:
      type: object
      nullable: true
      description: The joint's value is `multiplier` times that of the nearest joint with the name `joint`, plus `offset`.
      properties:
        joint: {type: string}
        multiplier: {type: number, format: double, default: 1}
        offset: {type: number, format: double, default: 0}
    Body:
      type: object
      properties:
        mass: {type: number, format: double, minimum: 0.000001, maximum: 1000000000, nullable: true, description: In kilograms. By default that of as much water.}
        friction: {type: number, format: double, minimum: 0, maximum: 10, nullable: true, description: 0.5 by default.}
        restitution: {type: number, format: double, minimum: 0, maximum: 1, nullable: true, description: The share of its speed that a bounce keeps. 0 by default.}
        collider:
          type: string
          enum: [auto, hull, null]
          nullable: true
          description: '`auto`, the default, takes shapes as they are and meshes as convex parts. `hull` takes one convex hull around all.'
        velocity: {type: array, items: {type: number, format: double, minimum: -2000, maximum: 2000}, minItems: 3, maxItems: 3, nullable: true, description: 'Of its centre of mass, in the world, in m/s.'}
        angularVelocity: {type: array, items: {type: number, format: double, minimum: -10000, maximum: 10000}, minItems: 3, maxItems: 3, nullable: true, description: 'In the world, in rad/s.'}
    Simulation:
      type: object
      properties:
        seconds: {type: number, format: double, minimum: 0, maximum: 3600, description: 'How long to simulate. Needed without `untilRest`; with it, an upper limit of 10 by default.'}
        untilRest: {type: boolean, description: Ends once all bodies rest.}
        dryRun: {type: boolean, description: 'Writes nothing, and answers `poses`.'}
        nodes:
          type: array
          items: {type: string}
          description: Only these move, each with its subtree, whether they have a `body` or not. All else stands firm.
    Simulated:
      type: object
      required: [revision, seconds, atRest, moved, contacts]
      properties:
        revision: {type: integer, format: int64, description: 'The new one, or for a dry run the one that was read.'}
        seconds: {type: number, format: double, description: How long was simulated.}
        atRest: {type: boolean}
        moved: {type: array, items: {type: string}}
        contacts:
          type: array
          description: The pairs that touch at the end. A body comes before an obstacle.
          items: {type: array, items: {type: string}, minItems: 2, maxItems: 2}
        poses:
          type: object
          description: For a dry run, by id, where each body that moved would be in its parent's space.
          additionalProperties: {$ref: '#/components/schemas/SimulatedPose'}
    SimulatedPose:
      type: object
      description: It has a `matrix` too where a parent that is stretched unevenly shears it.
      required: [position, rotation]
      properties:
        position: {$ref: '#/components/schemas/Vector'}
        rotation: {$ref: '#/components/schemas/Quaternion'}
        matrix: {$ref: '#/components/schemas/Matrix'}
        joint: {type: number, format: double, description: 'The value of its joint, whose motion the other fields include.'}
    Impulse:
      type: object
      description: '`impulse` is in newton-seconds. It and `point` are in the world, and `point` is the centre of mass by default.'
      required: [node, impulse]
      properties:
        node: {type: string, description: 'A body, or any node of one.'}
        impulse: {$ref: '#/components/schemas/Vector'}
        point: {$ref: '#/components/schemas/Vector'}
    JointValues:
      type: object
      required: [values]
      properties:
        under: {type: string, nullable: true, description: 'The node at or below which the joints are, such as the one that places a robot. By default, the whole scene.'}
        values: {type: object, additionalProperties: {type: number, format: double}, description: By the joints' names.}
        type: {type: string, enum: [joints], description: Needed only on the stream.}
    JointsWritten:
      type: object
      required: [revision]
      properties:
        revision: {type: integer, format: int64}
        outOfLimits: {type: array, items: {type: string}, description: The names of the joints that were set past a limit. Their values were taken.}
    JointPage:
      type: object
      required: [items, next]
      properties:
        items:
          type: array
          items:
            type: object
            required: [node, name, type, value]
            properties:
              node: {type: string}
              name: {type: string}
              type: {type: string, enum: [revolute, continuous, prismatic]}
              value: {type: number, format: double, description: 'At the time of the read, so with keyframes applied.'}
              min: {type: number, format: double, nullable: true}
              max: {type: number, format: double, nullable: true}
              mimic: {$ref: '#/components/schemas/Mimic'}
        next: {$ref: '#/components/schemas/Cursor'}

    Controller:
      type: object
      description: >
        A function of scene time that drives the local pose; a node's controllers apply in order. `keyframes` needs
        `path`, `times` and `values`; `spin` needs `axis` and `degPerSecond`; `track` needs `target`; `path` needs `points`.
      required: [type]
      properties:
        type: {type: string, enum: [keyframes, spin, track, path]}
        speed: {type: number, format: double, default: 1, description: The controller's time is speed·t + phase.}
        phase: {type: number, format: double, default: 0}
        path: {type: string, enum: [position, rotation, scale, joint]}
        times: {type: array, items: {type: number, format: double}, description: 'In seconds, rising.'}
        values:
          type: array
          description: For each time a position, a quaternion, a scale of one number or three, or a joint's value.
          items:
            anyOf:
              - {type: number, format: double}
              - {type: array, items: {type: number, format: double}}
        interpolation: {type: string, enum: [linear, step, cubic], description: '`linear` by default.'}
        repeat: {type: string, enum: [clamp, wrap, cycle], description: '`clamp` by default.'}
        axis:
          description: In the node's own space, as a vector or a name such as `y` or `-z`.
          anyOf:
            - {type: string}
            - $ref: '#/components/schemas/Vector'
        degPerSecond: {type: number, format: double}
        target: {type: string, description: The node to aim at.}
        up: {$ref: '#/components/schemas/Vector'}
        forward: {type: string, description: 'The local axis to aim, as for `lookAt`.'}
        points: {type: array, items: {$ref: '#/components/schemas/Vector'}, description: "What a `path` runs through, in the parent's space."}
        metresPerSecond: {type: number, format: double, description: 'Along a `path`; 1 by default.'}
      example: {type: spin, axis: [0, 1, 0], degPerSecond: 90}

    Lod:
      type: object
      nullable: true
      description: Shows child i while the eye is nearer than distance i, and beyond them all the next child, if any.
      properties:
        distances: {type: array, items: {type: number, format: double, minimum: 0}}
      example: {distances: [20, 100]}

    Switch:
      type: object
      nullable: true
      description: Hides all children but one.
      properties:
        active: {type: string, nullable: true, description: The id of the child to show; `null` for none.}
      example: {active: open}

    Billboard:
      description: Turns the subtree to face the eye in each view. `true`, or a mode alone, is short for the object.
      anyOf:
        - {type: boolean}
        - {type: string, enum: [eye, up]}
        - type: object
          nullable: true
          properties:
            mode: {type: string, enum: [eye, up, null], nullable: true, description: '`up` turns only about the up axis.'}
            forward:
              type: string
              nullable: true
              description: 'The local axis that faces the eye, as for `lookAt`; for a `plane` shape, by default its top.'
      example: {mode: up}

    Cell:
      description: >
        Marks a room. From inside it, the descendants of cells are listed only where open portals show them. `true` takes
        the box around the subtree as the room; `{min, max}` gives the box, in the node's space.
      anyOf:
        - {type: boolean, nullable: true}
        - type: object
          properties:
            min: {$ref: '#/components/schemas/Vector'}
            max: {$ref: '#/components/schemas/Vector'}
      example: {min: [0, 0, 0], max: [6, 3, 4]}
    Portal:
      type: object
      nullable: true
      description: An opening between two cells.
      properties:
        cells:
          type: array
          minItems: 2
          maxItems: 2
          description: The ids of the cells, which must exist. One may be null, for the outside.
          items: {type: string, nullable: true}
        points:
          type: array
          minItems: 3
          maxItems: 64
          description: The corners of a convex polygon, in the node's space.
          items: {$ref: '#/components/schemas/Vector'}
        open: {type: boolean, nullable: true, description: Nothing is seen through a closed portal. True by default.}
      example: {cells: [hall, kitchen], points: [[0, 0, 0], [1, 0, 0], [1, 2, 0], [0, 2, 0]], open: true}
    Zone:
      type: object
      nullable: true
      description: A box or a sphere around the node's origin. The events route says who enters and leaves it.
      properties:
        shape: {type: string, enum: [box, sphere]}
        size:
          description: A box's sides; 1 by default.
          anyOf:
            - {type: number, format: double}
            - {type: array, items: {type: number, format: double}, nullable: true}
        radius: {type: number, format: double, nullable: true, description: A sphere's; 0.5 by default.}
        tags:
          type: array
          nullable: true
          items: {type: string}
          description: Only nodes with one of these count, each with its subtree. With none, all nodes with geometry do.
      example: {shape: box, size: [4, 2, 4], tags: [robot]}
    Label:
      description: >
        Text at the node, at a fixed size on the screen. A text alone is short for the object; a read gives
        the object.
      anyOf:
        - {type: string}
        - type: object
          nullable: true
          properties:
            text: {type: string, description: Plain text of up to 200 characters and 8 lines.}
            color: {$ref: '#/components/schemas/ColorInput'}
            anchor:
              type: string
              enum: [origin, center, top, null]
              nullable: true
              description: The node's origin (the default), or the centre or the top of its subtree's bounds.
      example: {text: Dock 3, color: '#ffcc00', anchor: top}

    Particles:
      type: object
      nullable: true
      description: Squares that face the camera. All arrays are flat.
      properties:
        positions: {type: array, items: {type: number, format: double}}
        sizes:
          description: The side of each square, or of all; 0.1 by default.
          anyOf:
            - {type: number, format: double, minimum: 0, nullable: true}
            - {type: array, items: {type: number, format: double, minimum: 0}}
        colors: {type: array, items: {type: number, format: double}, nullable: true, description: Linear RGB or RGBA for each.}
        velocities: {type: array, items: {type: number, format: double}, nullable: true, description: In units a second of scene time.}
        time:
          type: number
          format: double
          nullable: true
          description: The scene time at which they are at `positions`; by default that of the write.
        lifetime: {type: number, format: double, nullable: true, description: The seconds after which they start again.}
      example: {positions: [0, 0, 0, 1, 0, 0], sizes: 0.25, velocities: [0, 1, 0, 0, 2, 0]}

    ModelAnimation:
      description: The clip to play. A name or an index alone is short for the object. With both, the name decides.
      anyOf:
        - {type: string}
        - {type: integer}
        - type: object
          nullable: true
          properties:
            name: {type: string, nullable: true}
            index: {type: integer, nullable: true}
            repeat: {type: string, enum: [clamp, wrap, cycle, null], nullable: true, default: wrap}
            speed: {type: number, format: double, nullable: true, default: 1}
            phase: {type: number, format: double, nullable: true, default: 0}

    VertexRange:
      type: object
      nullable: true
      description: >
        Flat arrays for a run of vertices. New vertices need every attribute that the mesh was given. `start` is for
        `replace`, and `indices` for `append`.
      properties:
        start: {type: integer, minimum: 0}
        positions: {type: array, items: {type: number, format: double, nullable: true}}
        normals: {type: array, items: {type: number, format: double, nullable: true}}
        colors: {type: array, items: {type: number, format: double, nullable: true}}
        uvs: {type: array, items: {type: number, format: double, nullable: true}}
        indices: {type: array, items: {type: integer}}

    Relative:
      type: object
      required: [matrix, position, rotation, scale, trsExact]
      properties:
        matrix: {$ref: '#/components/schemas/Matrix'}
        position: {$ref: '#/components/schemas/Vector'}
        rotation: {$ref: '#/components/schemas/Quaternion'}
        scale: {$ref: '#/components/schemas/Vector'}
        trsExact: {type: boolean}

    Tuples:
      type: array
      description: An array for each point, vector, normal or plane; or all their numbers in one.
      items:
        anyOf:
          - {type: number, format: double}
          - {type: array, items: {type: number, format: double}}

    Conversion:
      type: object
      properties:
        from: {type: string, nullable: true, description: 'A node, or `null` for the world. Not in the answer.'}
        to: {type: string, nullable: true, description: Likewise.}
        points: {$ref: '#/components/schemas/Tuples'}
        vectors: {$ref: '#/components/schemas/Tuples'}
        normals: {$ref: '#/components/schemas/Tuples'}
        planes: {$ref: '#/components/schemas/Tuples'}

    AxisAngle:
      type: object
      nullable: true
      description: A turn that is counter-clockwise when the axis, of any length, points at you.
      required: [axis, angleDeg]
      properties:
        axis: {$ref: '#/components/schemas/Vector'}
        angleDeg: {type: number, format: double}
    LookAt:
      type: object
      nullable: true
      description: Write-only. Turns the node once; it does not follow the target.
      required: [target]
      properties:
        target:
          description: A world point, or a node's id.
          anyOf:
            - $ref: '#/components/schemas/Vector'
            - {type: string}
        up:
          {type: array, items: {type: number, format: double}, minItems: 3, maxItems: 3, nullable: true,
           description: A world direction; by default the scene's up axis.}
        forward:
          type: string
          enum: ['+x', '-x', '+y', '-y', '+z', '-z', null]
          nullable: true
          description: The local axis to aim. By default a camera's or light's own; else +Z, or −Y in a Z-up scene.
    NodeMesh:
      type: object
      nullable: true
      description: The `id` of a stored mesh, or a `shape` with its dimensions in metres. docs/scene-graph.md has the defaults.
      properties:
        id: {type: string, nullable: true}
        shape:
          type: string
          enum: [box, sphere, cylinder, cone, capsule, torus, plane, arrow, axes, grid, null]
          nullable: true
        size:
          description: One number; or three for a box, two for a plane or grid. Also for axes.
          anyOf:
            - {type: number, format: double, nullable: true}
            - {type: array, items: {type: number, format: double}, minItems: 1, maxItems: 3}
        radius: {type: number, format: double, nullable: true, description: 'Of a sphere, cylinder, cone, capsule, torus or arrow.'}
        height: {type: number, format: double, nullable: true, description: 'Of a cylinder, cone or capsule.'}
        tube: {type: number, format: double, nullable: true, description: The radius of a torus's tube.}
        length: {type: number, format: double, nullable: true, description: Of an arrow.}
        divisions: {type: integer, minimum: 1, maximum: 1000, nullable: true, description: Of a grid.}
    Material:
      type: object
      nullable: true
      description: >
        Each field is inherited by descendants, and the nearest setting wins. A model's own materials lie beneath all of
        those. Only `emissive` may be brighter than 1.
      properties:
        color: {$ref: '#/components/schemas/ColorInput'}
        metallic: {type: number, format: double, minimum: 0, maximum: 1, nullable: true}
        roughness: {type: number, format: double, minimum: 0, maximum: 1, nullable: true}
        emissive: {$ref: '#/components/schemas/ColorInput'}
        opacity: {type: number, format: double, minimum: 0, maximum: 1, nullable: true}
        unlit: {type: boolean, nullable: true, description: 'Shows the colour as it is, with no light or tone mapping.'}
        doubleSided: {type: boolean, nullable: true}
        wireframe: {type: boolean, nullable: true}
        pointSize: {type: number, format: double, minimum: 0, exclusiveMinimum: true, maximum: 1024, nullable: true, description: Pixels.}
        lineWidth: {type: number, format: double, minimum: 0, exclusiveMinimum: true, maximum: 1024, nullable: true, description: Pixels.}
        colorBy:
          type: string
          nullable: true
          enum: [rgb, intensity, height, classification, null]
          description: What colours a tiled cloud's points. By default, or if the file lacks the choice, the first of the allowed values that it has.
        texture:
          type: string
          nullable: true
          description: The id of an image asset, which multiplies `color`. It keeps the content that it has when written.
        textureHash:
          type: string
          description: >-
            The content that `texture` is pinned to. A read gives it, so a node that is sent back stays as it is. Leave it out to
            take the asset's newest content.
        alphaMode:
          type: string
          enum: [opaque, mask, blend, null]
          nullable: true
          description: By default `blend` if `opacity` or the colour's alpha is below 1.
    Camera:
      type: object
      nullable: true
      description: One of `fovYDeg` (50 by default), `orthoHeight` and `intrinsics`. A camera ignores scale.
      properties:
        fovYDeg: {type: number, format: double, minimum: 0, exclusiveMinimum: true, maximum: 180, exclusiveMaximum: true, nullable: true}
        orthoHeight: {type: number, format: double, minimum: 0, exclusiveMinimum: true, nullable: true}
        intrinsics: {$ref: '#/components/schemas/Intrinsics'}
        near: {type: number, format: double, nullable: true, description: By default fitted to what is in view.}
        far: {type: number, format: double, nullable: true, description: By default fitted to what is in view.}
        axes:
          type: string
          enum: [opengl, opencv, null]
          nullable: true
          description: '`opengl`, the default, looks down −Z with +Y up; `opencv` down +Z with +Y down.'
        frustum:
          type: object
          nullable: true
          description: Draws the camera's edges as a helper, in all views but its own.
          properties:
            depth: {type: number, format: double, minimum: 0, exclusiveMinimum: true, maximum: 1000000, nullable: true, description: 'How far they reach, in the units of the node; 1 by default.'}
            texture: {type: string, nullable: true, description: The id of an image asset to show at the far end. Write it again to take a newer upload.}
            textureHash: {type: string, nullable: true, description: The version of `texture`; by default its newest.}
      example: {fovYDeg: 50, near: 0.1, frustum: {depth: 0.5}}
    Intrinsics:
      type: object
      nullable: true
      description: As in OpenCV, where whole coordinates are pixel centres. All but `distortion` are needed, but a patch may give some.
      properties:
        fx: {type: number, format: double, minimum: 0, exclusiveMinimum: true}
        fy: {type: number, format: double, minimum: 0, exclusiveMinimum: true}
        cx: {type: number, format: double}
        cy: {type: number, format: double}
        width: {type: integer, minimum: 1}
        height: {type: integer, minimum: 1}
        distortion:
          type: array
          nullable: true
          minItems: 5
          maxItems: 5
          items: {type: number, format: double}
          description: OpenCV's k1, k2, p1, p2 and k3. They hold for every picture and pick through the camera.
          example: [-0.28, 0.07, 0.0002, 0, 0]
    Lidar:
      type: object
      nullable: true
      description: >
        A sensor for the scan route, with +X forward and +Z up. It needs `elevationsDeg` and `columns`, and ignores scale.
      properties:
        elevationsDeg:
          type: array
          minItems: 1
          maxItems: 4096
          items: {type: number, format: double, minimum: -90, maximum: 90}
          description: One for each row, in any order.
        columns: {type: integer, minimum: 1, maximum: 65536}
        azimuthDeg:
          type: array
          nullable: true
          minItems: 2
          maxItems: 2
          items: {type: number, format: double}
          description: '`[from, to]`, −180 to 180 by default. Column j is at from + j·(to − from)/columns, anticlockwise.'
        minRange: {type: number, format: double, minimum: 0, nullable: true, description: Rays pass through what is nearer; 0 by default.}
        maxRange: {type: number, format: double, minimum: 0, exclusiveMinimum: true, nullable: true, description: 100 m by default.}
      example: {elevationsDeg: [-15, -5, 5, 15], columns: 360, azimuthDeg: [-180, 180], minRange: 0.5, maxRange: 100}
    Light:
      type: object
      nullable: true
      description: >
        It needs a `type`, and shines down the node's −Z. A scene with no light has default lighting. A view uses up to 1,024
        lights.
      properties:
        type: {type: string, enum: [directional, point, spot]}
        color: {$ref: '#/components/schemas/ColorInput'}
        intensity:
          type: number
          format: double
          minimum: 0
          nullable: true
          description: Lux for a directional light, 3 by default; otherwise candela, 27 by default.
        range: {type: number, format: double, minimum: 0, exclusiveMinimum: true, nullable: true, description: Where it has faded out.}
        innerConeDeg: {type: number, format: double, minimum: 0, maximum: 90, nullable: true, description: Where a spot starts to fade; 0.}
        outerConeDeg: {type: number, format: double, minimum: 0, maximum: 90, nullable: true, description: Where a spot ends; 45.}
        scope:
          type: string
          enum: [scene, parent, null]
          nullable: true
          description: '`parent` lights only the subtree of the node''s parent.'
      example: {type: spot, intensity: 200, outerConeDeg: 30}
    Placement:
      type: object
      nullable: true
      description: >
        Places a model. Its nodes become nodes `<this id>:<index in the file>`, which can be patched, hidden and given
        children, but not deleted or reparented. In another version or model, the nodes that are the same keep their ids,
        your edits and your children; new ones get ids that were never used. docs/models.md has the rules.
      properties:
        asset: {type: string, description: The asset's id.}
        hash:
          type: string
          nullable: true
          description: The content that is placed; at first the asset's newest. Patch a newer one, or `null`, to upgrade.
        up:
          type: string
          enum: ['y', z, null]
          nullable: true
          description: The axis that is up in the file. It turns a format that does not say, and overrides one that does.
        key:
          type: string
          nullable: true
          description: A path in the `data` that the file gives its nodes, such as `GlobalId`, by which an upgrade knows them.
        variant: {type: string, nullable: true, description: 'One of the asset''s `variants`, whose materials are shown.'}
        numbering:
          type: object
          description: >-
            A read has it once the nodes' ids are no longer those of a new placement. Sent back with the same `hash`, it gives a
            new placement those ids again; otherwise it is ignored.
          required: [edition, idsUsed, ids]
          properties:
            edition: {type: integer, description: Which reading of the file the nodes come from.}
            idsUsed: {type: integer, description: New nodes are numbered from here.}
            ids: {type: object, additionalProperties: {type: integer}, description: 'From an index in the file to the number in the node''s id, where they differ.'}
        animation: {$ref: '#/components/schemas/ModelAnimation'}
    Batch:
      type: object
      required: [ops]
      properties:
        ops:
          type: array
          items:
            type: object
            required: [op]
            properties:
              op: {type: string, enum: [create, put, patch, delete, putMesh, deleteMesh]}
              id: {type: string, nullable: true, description: 'The node''s id, unless `node` has it; or the mesh''s.'}
              node: {$ref: '#/components/schemas/NodeInput'}
              mesh: {$ref: '#/components/schemas/MeshInput'}
              binary: {type: string, format: byte, nullable: true, description: 'For `putMesh`, in place of `mesh`: the binary mesh form in Base64.'}
    Transforms:
      type: object
      required: [ids]
      properties:
        ids: {type: array, items: {type: string}}
        positions: {type: array, items: {type: number, format: double}, nullable: true, description: Three numbers an id.}
        rotations: {type: array, items: {type: number, format: double}, nullable: true, description: 'x, y, z, w for each id. They are normalised.'}
        scales: {type: array, items: {type: number, format: double}, nullable: true, description: Three numbers an id.}
        type: {type: string, enum: [transforms], description: Needed only on the stream.}

    MeshMode: {type: string, enum: [triangles, triangleStrip, triangleFan, polygon, lines, lineStrip, lineLoop, points]}
    MeshInput:
      type: object
      description: >
        All arrays are flat. A `points` mesh drops each point that has a `null` or an infinity in its position, with its other
        attributes and the indices that name it.
      properties:
        mode:
          type: string
          enum: [triangles, triangleStrip, triangleFan, polygon, lines, lineStrip, lineLoop, points, null]
          nullable: true
          description: '`triangles` by default.'
        positions: {type: array, items: {type: number, format: double, nullable: true}, description: Three numbers a vertex.}
        indices: {type: array, items: {type: integer, minimum: 0}, nullable: true}
        normals: {type: array, items: {type: number, format: double, nullable: true}, nullable: true, description: Three a vertex. Computed if missing.}
        colors: {type: array, items: {type: number, format: double, nullable: true}, nullable: true, description: Three or four linear numbers a vertex.}
        uvs: {type: array, items: {type: number, format: double, nullable: true}, nullable: true, description: 'Two a vertex; (0, 0) is the top left.'}
        activeCount:
          type: integer
          minimum: 0
          nullable: true
          description: Draws only the first n indices, or vertices if there are no indices.
        shading:
          type: string
          enum: [smooth, flat, null]
          nullable: true
          description: '`flat` shades each triangle by its own plane.'
        normalsComputed: {type: boolean, nullable: true, description: 'If true, `normals` is ignored and computed anew.'}
        id: {$ref: '#/components/schemas/Ignored'}
        hash: {$ref: '#/components/schemas/Ignored'}
        vertexCount: {$ref: '#/components/schemas/Ignored'}
        bounds: {$ref: '#/components/schemas/Ignored'}
        append: {$ref: '#/components/schemas/VertexRange'}
        replace: {$ref: '#/components/schemas/VertexRange'}
    Mesh:
      type: object
      required: [hash, mode, vertexCount, bounds, positions]
      properties:
        id: {type: string, description: Only a stored mesh has one.}
        hash: {type: string, description: Its name in draw lists.}
        mode: {$ref: '#/components/schemas/MeshMode'}
        vertexCount: {type: integer}
        bounds: {$ref: '#/components/schemas/Bounds'}
        activeCount: {type: integer}
        shading: {type: string, enum: [smooth, flat]}
        normalsComputed: {type: boolean}
        positions: {type: array, items: {type: number, format: double}}
        indices: {type: array, items: {type: integer}}
        normals: {type: array, items: {type: number, format: double}}
        colors: {type: array, items: {type: number, format: double}}
        uvs: {type: array, items: {type: number, format: double}}
        secondUvs: {type: array, items: {type: number, format: double}}
        tangents: {type: array, items: {type: number, format: double}, description: 'Four numbers a vertex, as in glTF.'}
        sizes: {type: array, items: {type: number, format: double}, description: The sides of particles.}
        rig:
          type: object
          description: What an item's `pose` acts on, as in glTF. The targets come first, then the joints.
          required: [influences, joints, weights, targets]
          properties:
            influences: {type: integer, description: How many of `joints` and `weights` each vertex has.}
            joints: {type: array, items: {type: integer}}
            weights: {type: array, items: {type: number, format: double}}
            targets:
              type: array
              items:
                type: object
                properties:
                  positions: {type: array, items: {type: number, format: double}}
                  normals: {type: array, items: {type: number, format: double}}
    MeshSummary:
      type: object
      required: [id, hash, mode, vertexCount, bounds]
      properties:
        id: {type: string}
        hash: {type: string}
        mode: {$ref: '#/components/schemas/MeshMode'}
        vertexCount: {type: integer}
        bounds: {$ref: '#/components/schemas/Bounds'}
    MeshPage:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/MeshSummary'}}
        next: {$ref: '#/components/schemas/Cursor'}

    Asset:
      oneOf:
        - $ref: '#/components/schemas/ModelAsset'
        - $ref: '#/components/schemas/ImageAsset'
    ModelAsset:
      type: object
      description: Counts are as drawn, and bounds are at rest, in the file's own axes. A robot's collision geometry counts in neither.
      required: [id, hash, format, bytes, triangles, lines, points, bounds, animations, warnings]
      properties:
        id: {type: string}
        hash: {type: string, description: The file's SHA-256.}
        format: {type: string, enum: [glb, gltf, obj, stl, ply, dae, fbx, 3mf, 3ds, dxf, urdf, las, laz, pcd, 3dtiles]}
        bytes: {type: integer, format: int64}
        triangles: {type: integer, format: int64}
        lines: {type: integer, format: int64}
        points: {type: integer, format: int64}
        bounds: {$ref: '#/components/schemas/Bounds'}
        tiles: {type: integer, description: 'Only for a tiled model, whose counts and bounds are those of its finest tiles.'}
        animations:
          type: array
          items:
            type: object
            required: [index, duration]
            properties:
              index: {type: integer}
              name: {type: string}
              duration: {type: number, format: double, description: Seconds.}
        variants: {type: array, items: {type: string}, description: The names of the file's sets of materials.}
        joints:
          type: array
          description: Only for a URDF. Its revolute, continuous and prismatic joints, each after those that it hangs on.
          items:
            type: object
            required: [name, type, link]
            properties:
              name: {type: string}
              type: {type: string, enum: [revolute, continuous, prismatic]}
              link: {type: string, description: The name of the link that it moves.}
              min: {type: number, format: double}
              max: {type: number, format: double}
              mimic: {$ref: '#/components/schemas/Mimic'}
          example: [{name: elbow, type: revolute, link: forearm, min: -2, max: 2}]
        warnings: {type: array, items: {type: string}, description: What in the file is not shown as its author meant.}
    ImportList:
      type: object
      required: [items]
      properties:
        items:
          type: array
          items:
            type: object
            required: [asset, stage, progress]
            properties:
              asset: {type: string}
              stage: {type: string, enum: [receiving, reading, tiling, storing], description: In this order. 3D Tiles need no tiling.}
              progress: {type: number, format: double, minimum: 0, maximum: 1, description: How much of the stage is done.}
    ImageAsset:
      type: object
      required: [id, hash, format, bytes, width, height]
      properties:
        id: {type: string}
        hash: {type: string, description: The file's SHA-256.}
        format: {type: string, enum: [png, jpeg, webp, ktx2, gif, bmp, tga, tiff, dds, hdr]}
        bytes: {type: integer, format: int64}
        width: {type: integer}
        height: {type: integer}
    AssetPage:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Asset'}}
        next: {$ref: '#/components/schemas/Cursor'}

    DrawList:
      type: object
      description: Colours here are linear. The projection is OpenGL's, with clip z from −1 to 1.
      required: [revision, time, view, projection, camera, settings, lights, clip, items, shadowCasters, labels, stats]
      properties:
        revision: {type: integer, format: int64}
        time: {type: number, format: double}
        view: {$ref: '#/components/schemas/Matrix'}
        projection: {$ref: '#/components/schemas/Matrix'}
        camera: {$ref: '#/components/schemas/ViewCamera'}
        settings:
          type: object
          required: [up, background, toneMapping, exposure, environment, ambient]
          properties:
            up: {type: string, enum: ['y', z]}
            background: {type: array, items: {type: number, format: double}, minItems: 4, maxItems: 4}
            toneMapping: {type: string, enum: [neutral, none]}
            exposure: {type: number, format: double}
            environment: {type: string, description: 'Names immutable content, under `content/environments`.'}
            ambient: {type: number, format: double, description: The strength of the environment's light.}
            skybox:
              type: object
              description: The panorama to draw in place of `background`, if the background is the environment.
              required: [name, width, height]
              properties:
                name: {type: string, description: 'Names immutable content, under `content/environments`.'}
                width: {type: integer}
                height: {type: integer}
        lights: {type: array, items: {$ref: '#/components/schemas/ViewLight'}}
        clip:
          type: array
          description: The view's clip planes as `[nx, ny, nz, c]`, with unit normals. What has n·x < c is not to be drawn.
          items: {type: array, items: {type: number, format: double}, minItems: 4, maxItems: 4}
        items: {type: array, items: {$ref: '#/components/schemas/Item'}}
        shadowCasters: {type: array, items: {$ref: '#/components/schemas/Item'}, description: The items outside the view that may shade it.}
        labels:
          type: array
          description: The labels in view, in the order of their nodes' ids; the nearest 1,000 if there are more.
          items:
            type: object
            required: [node, text, color, position]
            properties:
              node: {type: string}
              text: {type: string}
              color: {type: array, items: {type: number, format: double}, minItems: 4, maxItems: 4}
              position: {$ref: '#/components/schemas/Vector'}
        stats:
          type: object
          required: [visited, planeTests, drawn, truncated, removed, simplified, triangles, points, pointsTruncated, lightsDropped]
          properties:
            visited: {type: integer, description: The volumes that culling tested.}
            planeTests: {type: integer}
            drawn: {type: integer}
            truncated: {type: boolean, description: Whether `maxItems` cut the list.}
            removed:
              type: object
              description: How many items each stage took out, in this order. With `drawn` they add up to all that is not hidden, unless a tiled model is in view.
              required: [frustum, portals, size, occlusion, budget]
              properties:
                frustum: {type: integer, description: 'Outside the frustum or a clip plane, or in a child that `lod` did not choose.'}
                portals: {type: integer}
                size: {type: integer, description: By `minSizePx`.}
                occlusion: {type: integer}
                budget: {type: integer, description: By `maxItems`.}
            simplified: {type: integer, description: The items to which `maxErrorPx` gave a simpler mesh.}
            triangles: {type: integer, format: int64, description: Of all items in the list.}
            points: {type: integer, format: int64, description: Of all items in the list.}
            pointsTruncated: {type: boolean, description: 'Whether `maxPoints`, `maxItems` or memory left a tiled model coarser.'}
            lightsDropped: {type: integer, description: 'The lights that reach the view beyond the 1,024 in the list.'}
      example:
        revision: 1
        time: 2.5
        view: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -5, 1]
        projection: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1.25, -1, 0, 0, -2.25, 0]
        camera: {eye: [0, 0, 5], target: [0, 0, 0], up: [0, 1, 0], fovYDeg: 90, near: 1, far: 9, width: 512, height: 512}
        settings: {up: 'y', background: [0, 0, 0, 1], toneMapping: neutral, exposure: 1, environment: 9b2e41c7, ambient: 0.15}
        lights: [{node: sun, type: directional, color: [1, 1, 1], intensity: 3, position: [0, 0, 0], direction: [0, 0, -1]}]
        clip: []
        items:
          - key: crate/0
            node: crate
            mesh: 5f1c09d2
            material: {color: [0.6, 0.2, 0, 1], metallic: 0, roughness: 0.6, emissive: [0, 0, 0], opacity: 1, unlit: false,
                       doubleSided: false, wireframe: false, pointSize: 3, lineWidth: 1, alphaMode: opaque, alphaCutoff: 0.5}
            world: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0.5, 0, 1]
        shadowCasters: []
        labels: [{node: crate, text: Dock 3, color: [1, 1, 1, 1], position: [0, 0.5, 0]}]
        stats: {visited: 2, planeTests: 6, drawn: 1, truncated: false, simplified: 0, triangles: 12, lightsDropped: 0,
                points: 0, pointsTruncated: false, removed: {frustum: 1, portals: 0, size: 0, occlusion: 0, budget: 0}}
    ViewCamera:
      type: object
      description: The view with everything decided. It has one of `fovYDeg`, `orthoHeight` and `intrinsics`.
      required: [eye, target, up, near, far, width, height]
      properties:
        eye: {$ref: '#/components/schemas/Vector'}
        target: {$ref: '#/components/schemas/Vector'}
        up: {$ref: '#/components/schemas/Vector'}
        fovYDeg: {type: number, format: double}
        orthoHeight: {type: number, format: double}
        intrinsics: {$ref: '#/components/schemas/Intrinsics'}
        near: {type: number, format: double}
        far: {type: number, format: double}
        width: {type: integer}
        height: {type: integer}
        pinhole:
          type: object
          description: >
            Only with distortion. `projection` then draws a wider pinhole picture of this size, for the lens to bend.
          required: [width, height, pixelRatio, reach]
          properties:
            width: {type: integer}
            height: {type: integer}
            pixelRatio: {type: number, format: double, description: Its pixels in one of `pointSize` or `lineWidth`.}
            reach: {type: number, format: double, description: 'How far from the axis the formula holds, at a depth of 1.'}
    ViewLight:
      type: object
      description: A light placed in the world. `direction` is the way that it travels. A default light has no `node`.
      required: [type, color, intensity, position, direction]
      properties:
        node: {type: string}
        type: {type: string, enum: [directional, point, spot]}
        color: {$ref: '#/components/schemas/Vector'}
        intensity: {type: number, format: double}
        position: {$ref: '#/components/schemas/Vector'}
        direction: {$ref: '#/components/schemas/Vector'}
        range: {type: number, format: double}
        innerConeDeg: {type: number, format: double}
        outerConeDeg: {type: number, format: double}
        main: {type: boolean, description: True for the strongest directional light.}
        shadow:
          description: The last of the main light's `shadowMaps`, which covers all that is in view.
          allOf: [{$ref: '#/components/schemas/Matrix'}]
        shadowMaps:
          type: array
          description: >-
            From the world to the clip space of each of the light's shadow maps, if it casts shadows. The main light has up to
            4 cascades, the sharpest first. A spot has one map; a point light or a wide spot has six, towards +X, −X, +Y, −Y, +Z and −Z.
          items: {$ref: '#/components/schemas/Matrix'}
    Item:
      type: object
      required: [key, node, mesh, material, world]
      properties:
        key: {type: string, description: 'Stable, and the same on the stream.'}
        node: {type: string}
        mesh: {type: string, description: 'Names immutable content, under `content/meshes`.'}
        material: {$ref: '#/components/schemas/ItemMaterial'}
        world: {$ref: '#/components/schemas/Matrix'}
        pose:
          type: object
          description: How the mesh's `rig` deforms it. `world` applies afterwards.
          required: [joints, weights]
          properties:
            joints: {type: array, items: {$ref: '#/components/schemas/Matrix'}}
            weights: {type: array, items: {type: number, format: double}, description: Of the morph targets. Missing ones are 0.}
        lights: {type: array, items: {type: integer}, description: 'The indices of the lights that reach it, unless all do.'}
    ItemMaterial:
      type: object
      description: A material with every field decided.
      required: [color, metallic, roughness, emissive, opacity, unlit, doubleSided, wireframe, pointSize, lineWidth,
                 alphaMode, alphaCutoff]
      properties:
        color: {type: array, items: {type: number, format: double}, minItems: 4, maxItems: 4}
        metallic: {type: number, format: double}
        roughness: {type: number, format: double}
        emissive: {$ref: '#/components/schemas/Vector'}
        opacity: {type: number, format: double}
        unlit: {type: boolean}
        doubleSided: {type: boolean}
        wireframe: {type: boolean}
        pointSize: {type: number, format: double}
        lineWidth: {type: number, format: double}
        splatSize:
          type: number
          format: double
          description: >
            Only for the points of a tiled cloud, which get eye-dome shading. Their side in the mesh's units, where that is more
            than `pointSize`; it is drawn 64 pixels wide at most.
        alphaMode: {type: string, enum: [opaque, mask, blend]}
        alphaCutoff: {type: number, format: double}
        texture: {$ref: '#/components/schemas/ItemTexture'}
        maps:
          type: object
          description: >-
            The textures beside the base colour's: `metallicRoughness`, `normal`, `occlusion`, `emissive`, `clearcoat`,
            `clearcoatRoughness`, `clearcoatNormal`, `transmission`, `specular`, `specularColor`, `sheenColor`, `anisotropy`,
            `thickness`.
          additionalProperties: {$ref: '#/components/schemas/ItemTexture'}
        factors:
          type: object
          description: >-
            Those of a model's numbers that differ from glTF's defaults: `normalScale`, `occlusionStrength`, `ior`,
            `specular`, `clearcoat`, `clearcoatRoughness`, `clearcoatNormalScale`, `transmission`, `anisotropy`,
            `anisotropyRotation`, `iridescence`, `iridescenceIor`, `iridescenceThickness`, `sheenRoughness`, `thickness`,
            `attenuationDistance`.
          additionalProperties: {type: number, format: double}
        specularColor: {$ref: '#/components/schemas/Vector'}
        sheenColor: {$ref: '#/components/schemas/Vector'}
        attenuationColor: {$ref: '#/components/schemas/Vector'}
    ItemTexture:
      type: object
      required: [image, wrapU, wrapV, nearest, uvSet]
      properties:
        image: {type: string, description: 'Names immutable content, under `content/images`.'}
        wrapU: {type: string, enum: [repeat, clamp, mirror]}
        wrapV: {type: string, enum: [repeat, clamp, mirror]}
        nearest: {type: boolean, description: Whether texels stay sharp when magnified.}
        minFilter:
          type: string
          enum: [nearest, linear, nearestMipmapNearest, linearMipmapNearest, nearestMipmapLinear]
          description: As in OpenGL. Absent for trilinear filtering.
        uvSet: {type: integer, description: '0 for the mesh''s `uvs`, 1 for its `secondUvs`.'}
        transform: {type: array, items: {type: number, format: double}, minItems: 6, maxItems: 6, description: 'Two rows that multiply (u, v, 1).'}

    Raycast:
      type: object
      properties:
        origin: {$ref: '#/components/schemas/Vector'}
        direction: {$ref: '#/components/schemas/Vector'}
        rays:
          type: array
          description: In place of `origin` and `direction`.
          items:
            type: object
            required: [origin, direction]
            properties:
              origin: {$ref: '#/components/schemas/Vector'}
              direction: {$ref: '#/components/schemas/Vector'}
              minDistance: {type: number, format: double, minimum: 0}
              maxDistance: {type: number, format: double, minimum: 0}
        minDistance: {type: number, format: double, minimum: 0, description: Nearer hits do not count. It holds for each ray that has none of its own.}
        maxDistance: {type: number, format: double, minimum: 0, description: In metres. It holds for each ray that has none of its own.}
        all: {type: boolean, default: false, description: 'Every hit, and not just the nearest.'}
        includeHidden: {type: boolean, default: false}
        exclude: {type: array, items: {type: string}, description: The nodes whose subtrees do not count.}
        tolerance: {type: number, format: double, minimum: 0, default: 0.01, description: 'How near a ray must pass to a point or a line, in metres.'}
    HitList:
      type: array
      description: Nearest first.
      items:
        type: object
        required: [node, distance, point, normal, triangle]
        properties:
          node: {type: string}
          distance: {type: number, format: double, description: In metres along the ray.}
          point: {$ref: '#/components/schemas/Vector'}
          normal: {$ref: '#/components/schemas/Vector'}
          triangle: {type: integer, description: 'The number of the triangle, line or point in its mesh.'}
          part: {type: integer, description: 'Which of a model node''s meshes was hit, if not the first.'}
    Hits:
      type: object
      required: [revision, time]
      properties:
        revision: {type: integer, format: int64}
        time: {type: number, format: double}
        hits: {$ref: '#/components/schemas/HitList'}
        results:
          type: array
          description: In place of `hits`, one for each of `rays`.
          items:
            type: object
            required: [hits]
            properties:
              hits: {$ref: '#/components/schemas/HitList'}
    Overlaps:
      type: object
      description: Takes one of `box`, `sphere`, `node` and `zone`.
      properties:
        box:
          type: object
          required: [min, max]
          properties:
            min: {$ref: '#/components/schemas/Vector'}
            max: {$ref: '#/components/schemas/Vector'}
        sphere:
          type: object
          required: [center, radius]
          properties:
            center: {$ref: '#/components/schemas/Vector'}
            radius: {type: number, format: double, minimum: 0}
        node: {type: string}
        zone: {type: string, description: The id of a node that has a `zone`.}
        includeHidden: {type: boolean, default: true}
        exclude: {type: array, items: {type: string}, description: The nodes whose subtrees do not count.}
    OverlapsFound:
      type: object
      required: [revision, time, nodes]
      properties:
        revision: {type: integer, format: int64}
        time: {type: number, format: double}
        nodes: {type: array, items: {type: string}}
    Collisions:
      type: object
      required: [a]
      properties:
        a: {type: string}
        b: {type: string, nullable: true}
        subtree: {type: boolean, default: true, description: 'With `false`, `a` and `b` stand for their own geometry: for a link, all down to the next links.'}
        ignore:
          type: array
          description: Pairs of nodes or links to leave out, in either order.
          items: {type: array, items: {type: string}, minItems: 2, maxItems: 2}
        includeHidden: {type: boolean, default: true}
        exclude: {type: array, items: {type: string}, description: The nodes whose subtrees do not count.}
    CollisionsFound:
      type: object
      required: [revision, time, pairs]
      properties:
        revision: {type: integer, format: int64}
        time: {type: number, format: double}
        pairs: {type: array, items: {type: array, items: {type: string}, minItems: 2, maxItems: 2}}
    Distance:
      type: object
      required: [a]
      properties:
        a: {type: string}
        b: {type: string, nullable: true}
        subtree: {type: boolean, default: true, description: 'With `false`, `a` and `b` stand for their own geometry: for a link, all down to the next links.'}
        maxDistance: {type: number, format: double, minimum: 0}
        includeHidden: {type: boolean, default: true}
        exclude: {type: array, items: {type: string}, description: The nodes whose subtrees do not count.}
    DistanceFound:
      type: object
      required: [revision, time, distance]
      properties:
        revision: {type: integer, format: int64}
        time: {type: number, format: double}
        distance: {type: number, format: double, nullable: true, description: '`null` if a side has no geometry, or none within `maxDistance`.'}
        a: {$ref: '#/components/schemas/PointOnNode'}
        b: {$ref: '#/components/schemas/PointOnNode'}
    Nearest:
      type: object
      required: [point]
      properties:
        point: {$ref: '#/components/schemas/Vector'}
        count: {type: integer, minimum: 1, maximum: 10000, default: 1}
        maxDistance: {type: number, format: double, minimum: 0}
        tags:
          type: array
          items: {type: string}
          description: Only nodes with one of these, each measured with its subtree, or at its origin if that has no geometry.
        includeHidden: {type: boolean, default: true}
        exclude: {type: array, items: {type: string}, description: The nodes whose subtrees do not count.}
    NearestFound:
      type: object
      required: [revision, time, nodes]
      properties:
        revision: {type: integer, format: int64}
        time: {type: number, format: double}
        nodes:
          type: array
          items:
            type: object
            required: [node, distance, point]
            properties:
              node: {type: string}
              distance: {type: number, format: double}
              point: {$ref: '#/components/schemas/Vector'}
    Agent:
      type: object
      description: An upright cylinder, in metres. Whatever lies between `maxClimb` and `height` above the ground is in its way.
      properties:
        radius: {type: number, format: double, minimum: 0, maximum: 100000, default: 0.3}
        height: {type: number, format: double, minimum: 0.001, maximum: 100000, default: 1.8}
        maxClimb: {type: number, format: double, minimum: 0, maximum: 100000, default: 0.2, description: 'The highest step, up or down.'}
        maxSlopeDeg: {type: number, format: double, minimum: 0, maximum: 90, default: 45}
      example: {radius: 0.4, height: 0.5, maxClimb: 0.02, maxSlopeDeg: 10}
    PathEnd:
      description: >
        A point, or a node's id, which stands for the bottom centre of its bounds and is no obstacle. It snaps to walkable
        ground within the agent's height and twice its radius.
      anyOf:
        - {type: string}
        - $ref: '#/components/schemas/Vector'
    Trip:
      type: object
      required: [from, to]
      properties:
        from: {$ref: '#/components/schemas/PathEnd'}
        to: {$ref: '#/components/schemas/PathEnd'}
        agent: {$ref: '#/components/schemas/Agent'}
        exclude: {type: array, items: {type: string}, description: The nodes whose subtrees do not count.}
    Trips:
      type: object
      description: Either `from` and `to`, or `paths`. Beside `paths`, `agent` gives their defaults and `exclude` holds for all.
      properties:
        from: {$ref: '#/components/schemas/PathEnd'}
        to: {$ref: '#/components/schemas/PathEnd'}
        paths: {type: array, items: {$ref: '#/components/schemas/Trip'}}
        agent: {$ref: '#/components/schemas/Agent'}
        exclude: {type: array, items: {type: string}, description: The nodes whose subtrees do not count.}
    WhyIncomplete:
      type: string
      enum: [noGroundAtStart, noGroundAtEnd, noWay]
      description: Only where `complete` is false. With no ground at the start there are no points; otherwise the path ends as near as it can.
    FoundPath:
      type: object
      required: [complete, length, points]
      properties:
        complete: {type: boolean}
        reason: {$ref: '#/components/schemas/WhyIncomplete'}
        length: {type: number, format: double, description: Along the points.}
        points: {type: array, items: {$ref: '#/components/schemas/Vector'}, description: 'In the world, on the ground.'}
    PathsFound:
      type: object
      description: The fields of one path, or `results`.
      required: [revision, time]
      properties:
        revision: {type: integer, format: int64}
        time: {type: number, format: double}
        complete: {type: boolean}
        reason: {$ref: '#/components/schemas/WhyIncomplete'}
        length: {type: number, format: double, description: Along the points.}
        points: {type: array, items: {$ref: '#/components/schemas/Vector'}, description: 'In the world, on the ground.'}
        results: {type: array, items: {$ref: '#/components/schemas/FoundPath'}}
    PointOnNode:
      type: object
      required: [node, point]
      properties:
        node: {type: string}
        point: {$ref: '#/components/schemas/Vector'}
    Click:
      type: object
      required: [type]
      properties:
        type: {type: string, enum: [click]}
        node: {type: string, nullable: true, description: '`null` for a click on nothing.'}
        point: {type: array, items: {type: number, format: double}, minItems: 3, maxItems: 3, nullable: true}
        normal: {type: array, items: {type: number, format: double}, minItems: 3, maxItems: 3, nullable: true}
    Drag:
      type: object
      description: The pose is the node's local one.
      required: [type, node, phase]
      properties:
        type: {type: string, enum: [drag]}
        node: {type: string}
        phase: {type: string, enum: [start, move, end]}
        position: {$ref: '#/components/schemas/Vector'}
        rotation: {$ref: '#/components/schemas/Quaternion'}
        scale: {$ref: '#/components/schemas/Vector'}
    ControlInput:
      type: object
      properties:
        id: {type: string, description: 'If it is given, that of the path.'}
        type: {$ref: '#/components/schemas/ControlType'}
        label: {type: string, nullable: true, maxLength: 200, description: 'Without one, the page shows the id.'}
        group: {type: string, nullable: true, maxLength: 200, description: A heading that gathers controls.}
        value: {description: 'A number, a boolean or a string of up to 1,000 characters, as the type has it. A button has none.'}
        min: {type: number, format: double, nullable: true, description: 'Of a number, or of a slider, where it is 0 by default.'}
        max: {type: number, format: double, nullable: true, description: 'Of a number, or of a slider, where it is 1 by default.'}
        step: {type: number, format: double, nullable: true, description: By how much the page moves a slider or a number. Any value in the range is taken.}
        options: {type: array, nullable: true, minItems: 1, maxItems: 1000, items: {}, description: 'Of a select: different strings, numbers or booleans.'}
    ControlType: {type: string, enum: [slider, number, checkbox, select, text, color, button, readout]}
    Control:
      type: object
      required: [id, type]
      properties:
        id: {type: string}
        type: {$ref: '#/components/schemas/ControlType'}
        label: {type: string}
        group: {type: string}
        value: {description: 'A number, a boolean or a string. Absent for a button, and for a readout that has none.'}
        min: {type: number, format: double}
        max: {type: number, format: double}
        step: {type: number, format: double}
        options: {type: array, items: {}}
    ControlPage:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Control'}}
        next: {type: string, nullable: true}
    RevisionPage:
      type: object
      required: [items, next]
      properties:
        items:
          type: array
          items:
            type: object
            required: [revision, committedAt, time, posesOnly]
            properties:
              revision: {type: integer, format: int64}
              committedAt: {type: string, format: date-time}
              time: {type: number, format: double, description: The scene's clock at the commit.}
              posesOnly: {type: boolean, description: Whether it changed only poses. Such revisions may be thinned.}
              author: {type: string, description: 'The name of the token that wrote it, if that has one.'}
        next: {type: string, nullable: true}
        keptSince: {type: string, format: date-time, description: The earliest instant that `at=` can read.}
    TrashPage:
      type: object
      required: [items, next]
      properties:
        items:
          type: array
          items:
            type: object
            required: [id, scene, deletedAt, bytes]
            properties:
              id: {type: string, description: Names this entry. A scene that is deleted again gets another.}
              scene: {type: string, description: The id that the scene had.}
              deletedAt: {type: string, format: date-time}
              bytes: {type: integer, format: int64, description: The size of its history and of the files that it uses.}
        next: {type: string, nullable: true}
    Restored:
      type: object
      required: [scene, revision]
      properties:
        scene: {type: string}
        revision: {type: integer, format: int64}
    Document:
      type: object
      required: [version, nodes]
      properties:
        format: {type: string, enum: [diorama-scene]}
        version: {type: integer, minimum: 1, description: A release reads its own version and all earlier ones.}
        revision: {type: integer, format: int64, description: The revision that it was taken from. A restore ignores it.}
        settings: {$ref: '#/components/schemas/SceneInput'}
        assets:
          type: array
          description: The content that the nodes are pinned to.
          items:
            type: object
            required: [id]
            properties:
              id: {type: string}
              hash: {type: string}
              tiled: {type: boolean, description: Whether `data` is to be imported as a tiled model.}
              data: {type: string, format: byte, description: The file.}
        meshes:
          type: array
          description: Each with its `id`.
          items: {$ref: '#/components/schemas/MeshInput'}
        controls:
          type: array
          description: In their order. Absent if there are none.
          items: {$ref: '#/components/schemas/Control'}
        nodes:
          type: array
          description: >
            Parents first, and siblings in order. Each is a node as it is written, with `textureHash` if its material
            has a texture.
          items: {type: object, additionalProperties: true}
