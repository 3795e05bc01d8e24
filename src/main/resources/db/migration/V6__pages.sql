-- Content that is loaded when it is needed. A page is named by the hash of a mesh or an image, or after an uploaded file.
create table pages (
    name text primary key,
    bytes bigint not null,
    -- When to see whether anything still needs the page; null while something is known to.
    review_at bigint
);

create index pages_to_review on pages (review_at) where review_at is not null;

-- A page has facets that are loaded apart, such as a mesh's arrays and its tree. A facet counts only once it has part 0,
-- which is stored last and erased first.
create table page_parts (
    page text not null references pages on delete cascade,
    facet text not null,
    part integer not null,
    parts integer not null,
    checksum bigint not null,
    body ${blob} not null,
    primary key (page, facet, part)
);

-- The pages that a scene's records name, first at the revision since: in an edit, or else in a snapshot. ended is the
-- revision that removed its last mesh.
create table scene_pages (
    scene bigint not null,
    page text not null references pages,
    since bigint not null,
    by_edit boolean not null,
    ended bigint,
    primary key (scene, page, since)
);

create index scene_pages_by_page on scene_pages (page);
create index scene_pages_ended on scene_pages (scene, ended) where ended is not null;

-- The pages that were made of an uploaded file.
create table file_pages (
    hash text not null references contents on delete cascade,
    page text not null references pages,
    primary key (hash, page)
);

create index file_pages_by_page on file_pages (page);
