-- A record of kind 2 is a list of ids, stored under the revision that first wrote poses for it. An edit that gives poses
-- for such a list names that revision here.
alter table records add column id_list bigint;

-- For an edit that holds nothing but such poses: a bit each for positions, rotations and scales.
alter table records add column pose_columns integer;

-- SQLite reaches a column that lies behind the body only by reading through the body, so listing a log reads this alone.
create index record_headers
on records (scene, kind, revision, previous, committed_at, scene_time, poses_only, bytes, live, id_list, pose_columns, part)
where part = 0;
