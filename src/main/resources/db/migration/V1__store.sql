-- One schema for SQLite and PostgreSQL. A released migration never changes: Flyway holds each store to its checksum.

-- A deleted scene keeps its row, so that its revisions are never used again.
create table scenes (
    id text primary key,
    number bigint not null unique,
    present boolean not null,
    head bigint not null,
    -- Revisions up to here may have been answered without waiting for the disk, in the run of the database named.
    reserved bigint not null,
    reserved_in bigint not null,
    -- The oldest revision that is kept.
    base bigint not null,
    -- The newest snapshot, and how much log has followed it.
    snapshot bigint not null,
    snapshot_bytes bigint not null,
    tail_bytes bigint not null,
    bytes bigint not null,
    summary ${blob}
);

-- Edits (kind 0) and snapshots (kind 1), each in one or more parts.
create table records (
    scene bigint not null,
    kind integer not null,
    revision bigint not null,
    part integer not null,
    parts integer not null,
    -- The revision that an edit applies to: 0 for an empty scene, -1 if the edit's content is no longer kept.
    previous bigint not null,
    committed_at bigint not null,
    scene_time double precision not null,
    poses_only boolean not null,
    bytes bigint not null,
    format integer not null,
    checksum bigint not null,
    body ${blob} not null,
    primary key (scene, kind, revision, part)
);

-- Uploaded files, once each, by SHA-256.
create table contents (
    hash text primary key,
    stored_at bigint not null,
    bytes bigint not null,
    description text not null
);

create table content_parts (
    hash text not null references contents on delete cascade,
    part integer not null,
    body ${blob} not null,
    primary key (hash, part)
);

create table assets (
    id text primary key,
    hash text not null references contents
);

create index assets_by_hash on assets (hash);

-- The content that a scene's kept revisions use. ended is the revision that stopped using it, if one has.
create table pins (
    scene bigint not null,
    asset text not null,
    hash text not null references contents,
    ended bigint,
    primary key (scene, asset, hash)
);

create index pins_by_hash on pins (hash);
create index pins_by_asset on pins (asset);

-- What was answered to an Idempotency-Key. The scope is a scene's id, or empty for assets.
create table answers (
    scope text not null,
    request_key text not null,
    answered_at bigint not null,
    fingerprint text not null,
    answer text not null,
    primary key (scope, request_key)
);

create index answers_by_age on answers (answered_at);

create table settings (
    name text primary key,
    value text not null
);

-- Names this run of the database. PostgreSQL empties an unlogged table exactly when it may have lost commits.
create ${unlogged} table run (
    single integer primary key,
    name bigint not null
);
