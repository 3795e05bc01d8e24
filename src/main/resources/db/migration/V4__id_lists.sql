-- A record of kind 2 is a list of ids, stored under the revision that first wrote poses for it. An edit that gives poses
-- for such a list names that revision here.
alter table records add column id_list bigint;

-- For an edit that holds nothing but such poses: a bit each for positions, rotations and scales.
alter table records add column pose_columns integer;

create index records_by_id_list on records (scene, id_list) where id_list is not null and part = 0;
