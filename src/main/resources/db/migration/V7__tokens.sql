-- The tokens that were made through the API. A token's secret is not stored.
create table tokens (
    -- Sorts in the order of creation.
    id text primary key,
    hash text not null unique,
    name text not null,
    writes boolean not null,
    -- Whether it opens only its rows of token_scenes, of which none may be left.
    scoped boolean not null,
    sees_history boolean not null,
    created_at bigint not null,
    expires_at bigint,
    -- The token that made it, if one of these did.
    made_by text
);

create table token_scenes (
    token text not null references tokens on delete cascade,
    scene text not null,
    primary key (token, scene)
);

create index token_scenes_by_scene on token_scenes (scene);

-- An asset is a scoped token's own for as long as it has the content that the token gave it.
create table token_uploads (
    asset text primary key references assets on delete cascade,
    token text not null references tokens on delete cascade,
    hash text not null
);

create index token_uploads_by_token on token_uploads (token);

-- The name of the token that wrote an edit. Listing a log reads only the index, so that has it too.
alter table records add column author text;

drop index record_headers;

create index record_headers
on records (scene, kind, revision, previous, committed_at, scene_time, poses_only, bytes, live, id_list, pose_columns, author, part)
where part = 0;
