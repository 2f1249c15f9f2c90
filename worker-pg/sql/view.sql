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
       coalesce((select at from due where due.id = job.id),
                (select at from member where member.id = job.id and not let_out)) as run_at,
       started_at, null::timestamptz as finished_at, payload, null::text as output,
       coalesce((select s.checkpoint from saved_progress s where (s.fence, s.id) = (job.fence, job.id)), checkpoint) as checkpoint,
       message_body, coalesce(raw_body, message_body is not null) as raw_body, coalesce(version, 1) as version
from job
union all
select id, kind, queue, key, group_name, parent, state,
       attempt, max_attempts, case state when 'succeeded' then 1 else progress end,
       case when errors is null then '[]' else
           (select coalesce(jsonb_agg(error order by n), '[]') from past_error p where p.id = finished.id) || errors end,
       created_at, null, started_at, finished_at, payload, output, checkpoint,
       message_body, coalesce(raw_body, message_body is not null), coalesce(version, 1)
from finished;
