-- One look on behalf of every caller that waits for an output. Returns those of p_ids that have
-- finished or do not exist, and the unfinished among p_new, whose kind their callers have yet to check.
--
-- The detail is the output or the last error. It is null for a large output, which its caller fetches
-- so as not to delay the others. Jobs past `call_bytes` are left to the next look.
--
-- It reads only the view, which is all that a producer's role may.
create or replace function outcomes(p_ids uuid[], p_new uuid[])
returns table (id uuid, kind text, state text, detail text) language plpgsql as $$
#variable_conflict use_column
begin
    return query
    select s.id, s.kind collate "default", s.state collate "default", s.detail from (
        select id, j.kind, j.state, j.detail,
               sum(octet_length(j.detail)) over (order by id rows between unbounded preceding and 1 preceding) as before
        from unnest(p_ids) asked (id) left join lateral (
            select kind, state,
                   case when state = 'failed' then errors -> -1 ->> 'message'
                        when octet_length(output) <= 64 * 1024 then output end as detail
            from jobs where id = asked.id offset 0
        ) j on true
        where j.state is null or j.state not in ('queued', 'running') or id in (select unnest(p_new))
    ) s where s.detail is null or coalesce(s.before, 0) < call_bytes();
end $$;

-- The same look's part for those who watch jobs. Returns those whose marks are no longer these, each as the JSON of a
-- `Marked` of worker-core/src/ledger/client.rs, or null if it does not exist.
create or replace function changes(p_ids uuid[], p_marks text[]) returns table (id uuid, marked json) language plpgsql stable as $$
#variable_conflict use_column
begin
    return query
    select id, (select json_build_object('mark', mark, 'runs', starts, 'status', {status},
                                         'ended_in_line', finished_at is not null and (select fence is null from run where job = jobs.id and stands))
                from jobs where id = changed.id)
    from (
        select distinct id, j.mark from unnest(p_ids, p_marks) asked (id, seen) left join lateral (
            select concat_ws(' ', state, starts, stopping, micros(run_at), progress, md5(progress_detail)) as mark
            from jobs where id = asked.id offset 0) j on true
        where j.mark is distinct from seen) changed;
end $$;
