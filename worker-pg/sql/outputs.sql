-- One look on behalf of every caller that waits for an output. Returns those of p_ids that have
-- finished or do not exist, and the unfinished among p_new, whose kind their callers have yet to check.
--
-- The detail is the output or the last error. It is null for a large output, which its caller fetches
-- so as not to delay the others. Jobs past `call_bytes` are left to the next look.
--
-- In one statement, or a job that moved between the two tables would seem not to exist.
create or replace function outcomes(p_ids uuid[], p_new uuid[])
returns table (id uuid, kind text, state text, detail text) language plpgsql as $$
begin
    return query
    with gone (id) as (
        select unnest(p_ids) except select j.id from job j where j.id = any(p_ids)
    ), ended as (
        select f.id, f.kind, f.state,
               case when f.state = 'failed' then f.errors -> -1 ->> 'message'
                    when octet_length(f.output) <= 64 * 1024 then f.output end as detail
        from finished f where f.id = any(array(select g.id from gone g))
    )
    select s.id, s.kind collate "default", s.state collate "default", s.detail from (
        select g.id, e.kind, e.state, e.detail,
               sum(octet_length(e.detail)) over (order by g.id rows between unbounded preceding and 1 preceding) as before
        from gone g left join ended e on e.id = g.id
    ) s where coalesce(s.before, 0) < call_bytes()
    union all
    select j.id, j.kind collate "default", 'queued', null from job j where j.id = any(p_new);
end $$;
