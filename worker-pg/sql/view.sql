-- Every job. A job moves between tables, so only one statement over both is sure to find it.
-- Users query this, so a column may be added at the end, but none may change.
create or replace view jobs as
select id, kind, queue, key, group_name, parent,
       case when fence is null then 'queued' else 'running' end collate "C" as state,
       attempt, max_attempts,
       coalesce((select s.progress from saved_progress s where (s.fence, s.id) = (job.fence, job.id)), progress) as progress,
       case when errors is null then '[]' else
           (select coalesce(jsonb_agg(error order by n), '[]') from past_error p where p.id = job.id) || errors end as errors,
       created_at,
       coalesce((select at from due where due.id = job.id), (select at from ranked where ranked.id = job.id),
                (select at from member where member.id = job.id and not let_out)) as run_at,
       started_at, null::timestamptz as finished_at, payload, null::text as output,
       coalesce((select s.checkpoint from saved_progress s where (s.fence, s.id) = (job.fence, job.id)), checkpoint) as checkpoint,
       message_body, coalesce(raw_body, message_body is not null) as raw_body, coalesce(version, 1) as version,
       case when fence is not null then null
            when waits is not null then (
                select string_agg(trim(concat(wait ->> 'on', ' ', wait ->> 'name')), ' or ') from jsonb_array_elements(waits) wait)
            else coalesce(
                case when group_name is not null then (
                    select case when debounce is not null then 'debounce ' || debounce when at <= ledger_time(now()) then 'group ' || name end
                    from member where member.id = job.id and not let_out) end,
                case when limit_name is null then null
                     when (select true from named_limit where name = limit_name) is null then 'limit ' || limit_name || ' (not defined)'
                     when (select at from ranked where ranked.id = job.id) <= ledger_time(now()) then 'limit ' || limit_name end)
       end collate "default" as waiting_on,
       coalesce(priority, 0) as priority, limit_name, limit_key, debounce, start_by,
       coalesce(after, '{}') as after, coalesce(tags, '{}') as tags,
       coalesce((select name from registration r where r.id = job.worker), left(to_hex(worker), 8)) as worker
from job
union all
select id, kind, queue, key, group_name, parent, state,
       attempt, max_attempts, case state when 'succeeded' then 1 else progress end,
       case when errors is null then '[]' else
           (select coalesce(jsonb_agg(error order by n), '[]') from past_error p where p.id = finished.id) || errors end,
       created_at, null, started_at, finished_at, payload, output, checkpoint,
       message_body, coalesce(raw_body, message_body is not null), coalesce(version, 1), null,
       coalesce(priority, 0), limit_name, limit_key, debounce, start_by, coalesce(after, '{}'), coalesce(tags, '{}'),
       coalesce((select name from registration r where r.id = finished.worker), left(to_hex(worker), 8))
from finished;

-- Every workflow's steps. `children` has the number of a step's children in each state. Users query this too.
create or replace view steps as
select job, name, what, began_at, ended_at, until, result,
       case when what = 'children' then (
           select jsonb_build_object(
               'queued', count(*) filter (where state in ('new', 'open')) - count(*) filter (where is_running),
               'running', count(*) filter (where is_running),
               'succeeded', coalesce((select max(n) + 1 from child where parent = s.job and step = s.name), 0) - count(*),
               'failed', count(*) filter (where state = 'failed'),
               'cancelled', count(*) filter (where state = 'cancelled'))
           from (select state, state in ('new', 'open') and (select fence is not null from job j where j.id = d.awaited) as is_running
                 from dependency d where d.waiter = s.job and d.step = s.name offset 0) unmet) end as children
from step s;
