-- Whether a worker can run a job, given its kinds and the latest version that it has of each.
--
-- A worker passes these only while it is meeting jobs that it cannot run. It then goes past their
-- `due` rows and writes nothing, so they keep their places for the workers that can run them.
create or replace function is_known(kind text, version integer, p_kinds text[], p_versions integer[])
returns boolean language sql immutable
return p_kinds is null or coalesce(version, 1) <= p_versions[array_position(p_kinds, kind)];
