-- Whether an edit leaves the layout as it was, and so may be thinned. Null until compaction has looked into a record
-- that an earlier release stored.
alter table records add column live boolean;

-- At least the number of the scene's records that name the file. Once none does, the pin goes.
alter table pins add column mentions bigint not null default 0;

-- Files are stored and erased in many short transactions, and cannot be used meanwhile.
alter table contents add column complete boolean not null default true;

-- When to see whether anything still needs the file; null while something is known to.
alter table contents add column review_at bigint;

update contents set review_at = stored_at + 3600000;

create index contents_to_review on contents (review_at) where review_at is not null;
