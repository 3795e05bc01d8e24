-- A deleted scene's records and pins stay under its number, and its name gets a new number. The columns from number to
-- summary are those that its row in scenes had.
create table trash (
    -- Sorts in the order of deletion.
    id text primary key,
    scene text not null,
    deleted_at bigint not null,
    -- Set before the first of its records is deleted. From then on it cannot be restored.
    erasing boolean not null,
    number bigint not null unique,
    head bigint not null,
    base bigint not null,
    snapshot bigint not null,
    snapshot_bytes bigint not null,
    tail_bytes bigint not null,
    bytes bigint not null,
    summary ${blob}
);

-- The revision that brought the scene back from the trash or a backup of the store; 0 if none did. What a client or an
-- instance knows of a lower revision under this name may be of another scene.
alter table scenes add column restored bigint not null default 0;

-- The revision that a write made, and whether a revert or a document has replaced it since.
alter table answers add column revision bigint;
alter table answers add column undone boolean not null default false;

-- The answers to a scene's writes now have the scope '/' and its number, so that they follow it through the trash. Only
-- those to deletions keep its name as their scope.
update answers set scope = '/' || (select number from scenes where id = answers.scope)
where exists (
    select 1 from scenes
    where id = answers.scope and present and answers.answered_at >= coalesce(
        (select min(committed_at) from records where scene = scenes.number and kind = 0 and part = 0 and previous = 0),
        0));
