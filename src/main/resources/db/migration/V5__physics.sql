-- Whether the scene's physics is running, and its bodies have not come to rest since it was last written.
alter table scenes add column unsettled boolean not null default false;

create index unsettled_scenes on scenes (id) where unsettled;

-- The instance that steps a scene, until a millisecond on the database's clock. Only PostgreSQL needs it.
create table steppers (
    scene text primary key,
    instance text not null,
    held_until bigint not null
);
